"""Explorers for lesson 10."""
