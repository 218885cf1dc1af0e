"""Explorers for lesson 07."""
