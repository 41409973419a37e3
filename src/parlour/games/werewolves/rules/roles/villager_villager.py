"""A villager whose card shows a villager on both faces, so everyone knows him from the start."""

from parlour.games.werewolves.rules.model.declarations import Role

ROLE = Role("villager-villager", starts_face_up=True)
