"""Explorers for lesson 05."""
