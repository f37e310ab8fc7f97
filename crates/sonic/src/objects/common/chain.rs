//! A chain whose links all lie on one line from its pivot.

use crate::objects::IsKind;
use crate::prelude::*;

/// The checkered ball at the end of one.
pub const GIANT_BALL: Look = Look::new("giant_ball");

/// Puts each link at its own radius from `pivot`. The `owner` may be one of them.
pub fn hang_chain<K: IsKind>(
    world: &mut World,
    owner: (&K, &mut Body),
    links: &[SlotId],
    (pivot, angle): (Vec2<Pixels>, Angle),
    radius_of: fn(&K) -> u8,
) {
    let (own_state, own_body) = owner;
    for &slot in links {
        let link = if slot == own_body.slot {
            Some(own_state)
        } else {
            world.objects.get(slot)
        };
        // Original bug: it still moves a link that has been deleted, to its pivot.
        let of_deleted = world.objects.is_free(slot).then_some(0);
        let Some(radius) = link.map(radius_of).or(of_deleted) else {
            return world.not_modelled("a chain with a link that is something else");
        };

        world
            .body_or(slot, own_body)
            .move_to(super::on_circle(pivot, angle, radius));
    }
}
