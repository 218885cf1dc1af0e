"""Explorers for lesson 04."""
