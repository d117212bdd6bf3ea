"""Tests the tests: are an assignment's checks fair, and do they catch what is wrong?"""
