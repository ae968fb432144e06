Feature: First
