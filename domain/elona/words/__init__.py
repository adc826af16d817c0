"""Elona's words in English and Japanese, from which results are explained."""

from ransen.domain.kernel.base.glossary import gather

GLOSSARY = gather(__name__)
