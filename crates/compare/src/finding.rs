//! One difference between the game and the model.

use lockstep_mechanics::inspect::Unit;

/// An object in a slot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Actor {
    pub slot: usize,
    /// `None` for a free slot.
    pub name: Option<String>,
}

/// One side's value of a field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// As it is in memory, with its sign.
    pub number: i64,
    /// What that stands for, where it is a choice.
    pub name: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub frame: u64,
    /// The step in which the two first differ.
    pub step: &'static str,
    /// Whose turn that was.
    pub actor: Option<Actor>,
    /// Whose field it is. `None` outside the object table.
    pub owner: Option<Actor>,
    pub field: String,
    pub unit: Unit,
    /// `None` if memory agrees, and the two only go on to different loops.
    pub address: Option<u32>,
    pub size: u8,
    pub game: Reading,
    pub model: Reading,
    /// The instruction that last wrote it, if any has since the seeding.
    pub writer_pc: Option<u32>,
    /// False if that was in an earlier step: the model changed the field, and the game did not.
    pub written_in_step: bool,
}

impl Finding {
    /// The object that the finding is about: the field's owner, or else the one whose turn it was.
    pub fn subject(&self) -> Option<&Actor> {
        self.owner
            .as_ref()
            .filter(|owner| owner.name.is_some())
            .or(self.actor.as_ref())
            .or(self.owner.as_ref())
    }
}
