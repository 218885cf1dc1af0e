"""Explorers for lesson 02."""
