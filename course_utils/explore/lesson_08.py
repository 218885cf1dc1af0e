"""Explorers for lesson 08."""
