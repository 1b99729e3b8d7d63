"""Finds an Aleryos design that is never the best buy, and plots why. Needs matplotlib."""

import matplotlib.pyplot as plt

from theorycraft import battle

BUDGET = 60_000
DESIGNS: dict[str, dict[str, float]] = {
    "Wasp": {"hull": 300, "damage": 90, "dodge": 0.4, "cost": 400},
    "Lance": {"hull": 2400, "damage": 1100, "cost": 2000},
    "Mule": {"hull": 1200, "damage": 220, "cost": 1500},
}

# The enemy is tried with ever heavier guns.
DAMAGE = range(60, 1300, 60)
losses: dict[str, list[float]] = {}
for name, design in DESIGNS.items():
    scenario = {
        "rules": "aleryos",
        "attacker": {"units": [{"name": name, "count": BUDGET // design["cost"], **design}]},
        "defender": {"units": [{"name": "guard", "count": 20, "hull": 2000, "damage": 100}]},
    }
    sweep = battle.sweep(scenario, {"defender.guard.damage": DAMAGE}, runs=2000, seed=1)
    losses[name] = [point.attacker_loss for point in sweep.points]
    plt.plot(DAMAGE, losses[name], label=name)

for name, own in losses.items():
    for rival, other in losses.items():
        if other != own and all(a >= b for a, b in zip(own, other, strict=True)):
            print(f"{name} is dominated: for the same budget, {rival} never loses more.")

plt.title(f"What a fleet worth {BUDGET:,} loses")
plt.xlabel("The enemy's damage a shot")
plt.ylabel("Value lost")
plt.legend()
plt.savefig("designs.png")
