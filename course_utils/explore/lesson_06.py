"""Explorers for lesson 06."""
