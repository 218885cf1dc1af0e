"""Explorers for lesson 01."""
