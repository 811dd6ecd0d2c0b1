"""The conditions that change a trait roll, or an attack on whoever has them."""

from tablekeeper.engine.rules.core.fights import Condition

PHYSICAL = "physical"
"""What a lasting effect is `to` that changes Agility, Strength and their skills."""
ALL = (
    Condition(
        "Prone",
        "−2 to Fighting and Parry, and −2 to shoot them",
        {"fighting": -2, "parry": -2, "shot at": -2},
    ),
    Condition("Defending", "+2 Parry, until their next turn", {"parry": 2}, "turn_start"),
    Condition("Entangled", "−2 to Agility, Strength and their skills", {PHYSICAL: -2}),
    Condition("In light cover", "−1 to hit them with a weapon", {"attackers": -1}),
    Condition("In medium cover", "−2 to hit them with a weapon", {"attackers": -2}),
    Condition("In heavy cover", "−4 to hit them with a weapon", {"attackers": -4}),
)
