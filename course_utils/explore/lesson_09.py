"""Explorers for lesson 09."""
