"""Plain data that fits a ruleset's JSON Schemas, as a form in the browser could send it."""

import json

# Free text that nobody but its owner may read. Every text field that offers no choices gets it, or dice.
SECRET = "Zyzzyva"
DICE = ["2", "d6", "2d6+1", "4dF", "d4!"]


class RandomData:
    def __init__(self, schemas, random, saves=("",)):
        self.schemas = schemas
        self.random = random
        self.saves = saves
        self.combatants = []

    def sheet(self):
        return self.value(self.schemas["sheet"])

    def options(self):
        """All at the table can read these."""
        return json.loads(json.dumps(self.value(self.schemas["options"])).replace(SECRET, "Grit"))

    def feat(self, gm_only=False):
        feats = [feat for feat in self.schemas["feats"] if gm_only or not feat["gm_only"]]
        attack = next(feat for feat in feats if feat["type"] == "attack")
        return self.value(self.random.choice([attack, self.random.choice(feats)])["schema"])

    def value(self, schema, name=""):
        random = self.random
        if "$ref" in schema:
            return self.value(self.schemas["$defs"][schema["$ref"].rpartition("/")[2]], name)
        if schema.get("x-offers") == "saves":
            return random.choice(self.saves)
        if schema.get("x-offers") == "conditions":
            return random.choice(["dazed", "Paralysed", "Burning", "Prone", "Asleep"])
        if schema.get("x-offers") in ("attacks", "acts") or name in ("routine", "multiattack"):
            return random.choice(["", "", SECRET, "weapon", *[f"weapon, {SECRET}"] * (name == "routine")])
        if name == "slots":
            return random.choice([[], [2], "3, 1"])
        if schema.get("x-combatant"):
            return random.choice(self.combatants or [""])
        if schema.get("x-choices") and schema.get("type") != "array":
            return random.choice(schema["x-choices"])["value"]
        if "enum" in schema:
            return random.choice(schema["enum"])
        if "anyOf" in schema:
            return self.value(random.choice(schema["anyOf"]), name)
        return getattr(self, f"_{schema['type']}")(schema, name)

    def _object(self, schema, name):
        if "properties" not in schema:
            return {}
        share = self.random.choice([0.1, 0.3, 0.6])
        return {
            key: self.value(field, key)
            for key, field in schema["properties"].items()
            if key in schema.get("required", ()) or key == "type" or self.random.random() < share
            if self.combatants or key not in ("targets", "at")
        }

    def _array(self, schema, name):
        if "prefixItems" in schema:
            return [self.value(item, name) for item in schema["prefixItems"]]
        assert "maxItems" in schema, f"the list {name} has no bound"
        length = min(schema["maxItems"], max(schema.get("minItems", 0), self.random.choice([0, 1, 1, 2, 3])))
        return [self.value(schema["items"], name) for _ in range(length)]

    def _integer(self, schema, name):
        assert {"minimum", "maximum"} <= schema.keys(), f"the number {name} has no bounds"
        low, high = schema["minimum"], schema["maximum"]
        if self.random.random() < 0.04:
            return self.random.choice([low, high])
        usual = schema.get("default") or 0
        return min(high, max(low, usual + self.random.randint(-3, 6)))

    def _number(self, schema, name):
        return self._integer({"minimum": schema.get("exclusiveMinimum"), **schema}, name)

    def _string(self, schema, name):
        assert "maxLength" in schema, f"the text {name} has no bound"
        if name == "condition":
            # Conditions are public.
            return "dazed"
        return SECRET if name in ("name", "label") else self.random.choice([SECRET, *DICE])

    def _boolean(self, schema, name):
        return self.random.random() < 0.5

    def _null(self, schema, name):
        return None
