"""Explorers for lesson 11."""
