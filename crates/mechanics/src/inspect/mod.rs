//! How a typed model shows itself to whoever compares it with a game.
//!
//! State is a flat list of named integers ([`Fields`]). Where they lie in a game's memory is a
//! profile's business, so a model knows no address. A [`Model`] runs its own sequence of steps, and
//! a [`Host`] hands it the inputs and stands in for the steps that it lacks.

mod fields;
mod model;
mod symbol;

pub use fields::{Changes, Field, FieldList, Fields, Named, Raw, Scalar, Unit, fields_of, join};
pub use lockstep_mechanics_derive::Fields;
pub use model::{Host, KindFields, Model, SlotChange, Step, StrayWrite};
pub use symbol::{Art, Sprites, Symbol};
