"""How a verb is declared, found, decoded and spelt."""
