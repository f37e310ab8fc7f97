//! Finds where an original's code, data and RAM lie in a hack that was rebuilt from it.
//!
//! The two ROMs are lined up by the outline of their code, which leaves out every address. The
//! addresses in the instructions that then face each other say what has moved where.

mod align;
mod changes;
mod layout;
mod likeness;
mod program;
mod references;
mod refine;
mod relocation;
#[cfg(test)]
mod tests;

pub use changes::Change;
pub use layout::{Resolved, labels_fit, names_all_code, resolve};
pub use likeness::{has_sonic_engine, likest};
pub use relocation::Relocation;
