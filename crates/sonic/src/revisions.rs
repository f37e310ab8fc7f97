//! What Sonic 1's second revision changed in single zones and objects.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revised {
    /// A fallen brick bobs on lava, and an offscreen one is not drawn as it is removed.
    pub bricks: bool,
    /// A Caterkiller's parts keep their spacing through a turn, and it is not made without all of them.
    pub caterkiller: bool,
    /// Marble 1's top limit comes down only once the camera is in the cellar's right half.
    pub marble_cellar: bool,
    /// A bubble's sway has no 1-pixel spike at its right end.
    pub bubble_sway: bool,
    /// Spring Yard 3's long-moving block lasts out of range, and stays where it has gone.
    pub wandering_block: bool,
    /// Labyrinth's water and currents stop while the camera is frozen, as when he drowns.
    pub frozen_water: bool,
    /// Labyrinth's boss unlocks the screen as he leaves.
    pub labyrinth_boss: bool,
    /// The final boss gives points, and his parts have a width to be drawn by.
    pub final_boss: bool,
    /// Start in the special stage's demo leads to the title screen, not to the logo before it.
    pub special_stage_demo: bool,
}

impl Revised {
    pub const NOTHING: Self = Self::with(false);
    pub const ALL: Self = Self::with(true);

    const fn with(all: bool) -> Self {
        Self {
            bricks: all,
            caterkiller: all,
            marble_cellar: all,
            bubble_sway: all,
            wandering_block: all,
            frozen_water: all,
            labyrinth_boss: all,
            final_boss: all,
            special_stage_demo: all,
        }
    }
}
