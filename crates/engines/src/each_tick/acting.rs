//! Which rules act in a tick, on which fields, and what constant the log's result implies for each.

use std::f64::consts::TAU;
use std::ops::Range;

use lockstep_media::movie::Pad;

use super::rules::{self, Rule, figures};
use crate::Field::{self, *};
use crate::State;
use crate::log::{TURN, short_way};

const SPEEDS: &[Field] = &[GroundSpeed, XSpeed, YSpeed];
const JUMP_BUTTONS: u16 = Pad::A.0 | Pad::B.0 | Pad::C.0;
/// No rule but a wall takes more than this off a speed in one tick: on the ground, and in the air.
const MOST_BRAKING: [f64; 2] = [0.7, 0.2];
/// A sine, or a speed, that is smaller than this is too blunt to measure a constant by.
const MEASURABLE: f64 = 0.2;

const ON_CEILING: Range<f64> = 96.0..160.0;

/// One tick, from the same start.
pub struct Tick {
    pub before: State,
    pub game: State,
    pub theirs: State,
    pub held: Pad,
    pub pressed: Pad,
    /// The control lock is on, or ended so lately that the engine's may still be.
    pub is_near_lock: bool,
}

/// An engine's constant, and the game's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Constant {
    pub theirs: f64,
    pub game: f64,
}

pub struct Acting {
    pub rule: &'static Rule,
    pub fields: &'static [Field],
    pub constant: Option<Constant>,
}

#[derive(Default)]
struct List(Vec<Acting>);

impl List {
    fn add(&mut self, rule: &'static Rule, fields: &'static [Field], constant: Option<Constant>) {
        self.0.push(Acting {
            rule,
            fields,
            constant,
        });
    }
}

impl State {
    /// The sine and cosine of his angle.
    pub(super) fn slope(&self) -> (f64, f64) {
        (self[Angle] * TAU / TURN).sin_cos()
    }

    /// From level, in 256ths of a turn.
    pub(super) fn steepness(&self) -> f64 {
        short_way(self[Angle]).abs().round()
    }
}

impl Tick {
    pub fn presses_jump(&self) -> bool {
        self.pressed.0 & JUMP_BUTTONS != 0
    }

    /// -1 for left, 1 for right.
    fn direction(&self) -> f64 {
        let holds = |button: Pad| f64::from(u8::from(self.held.0 & button.0 != 0));
        holds(Pad::RIGHT) - holds(Pad::LEFT)
    }

    fn either(&self, test: impl Fn(&State) -> bool) -> bool {
        test(&self.game) || test(&self.theirs)
    }

    /// A constant that is measured in the same way on both sides.
    fn measured(&self, measure: impl Fn(&State) -> f64) -> Constant {
        Constant {
            theirs: measure(&self.theirs),
            game: measure(&self.game),
        }
    }

    /// A constant that adds `lever` times itself to `field`.
    fn implied(&self, game: f64, field: Field, lever: f64) -> Option<Constant> {
        let theirs = game + (self.theirs[field] - self.game[field]) / lever;
        let is_stopped = self.either(|it| it[field] == 0.0) && field == GroundSpeed;
        (lever.abs() >= MEASURABLE && !is_stopped).then_some(Constant { theirs, game })
    }

    pub fn has_slipped(&self, after: &State) -> bool {
        let fell = after.is(InAir) && !after.is(Jumping) && after[GroundSpeed] == 0.0;
        let is_locked = after[ControlLock] > self.before[ControlLock];
        !self.before.is(InAir) && (is_locked || fell && self.before[GroundSpeed] != 0.0)
    }

    /// The rules for the first wrong field are the suspects.
    pub fn fields_in_order(&self) -> &'static [Field] {
        match (self.before.is(InAir), self.game.is(InAir)) {
            // Ground speed does nothing in the air, and the other two are replaced once he is down.
            (true, true) => &[InAir, XSpeed, YSpeed, X, Y, Rolling, Angle],
            (true, false) => &[InAir, Angle, GroundSpeed, Rolling, X, Y],
            (false, true) if self.game.is(Jumping) => &[InAir, XSpeed, YSpeed, X, Y, Rolling],
            (false, _) => &[
                InAir,
                ControlLock,
                GroundSpeed,
                Rolling,
                XSpeed,
                YSpeed,
                Angle,
                X,
                Y,
            ],
        }
    }

    pub fn acting(&self) -> Vec<Acting> {
        let (before, mut list) = (&self.before, List::default());
        if before.is_unusual || self.game.is_unusual {
            list.add(&rules::OTHER, &Field::ALL, None);
        } else if before.is(InAir) {
            self.in_air(&mut list);
        } else if before.charging || self.game.charging {
            let dash = (!self.game.charging).then(|| self.measured(|it| it[GroundSpeed].abs()));
            list.add(&rules::CHARGING, &Field::ALL, dash);
        } else if self.presses_jump() && self.either(|it| it.is(InAir)) {
            let (sin, cos) = before.slope();
            let force = |it: &State| {
                (it[XSpeed] - before[XSpeed]) * sin - (it[YSpeed] - before[YSpeed]) * cos
            };
            let both_jump = self.game.is(InAir) && self.theirs.is(InAir);
            list.add(
                &rules::JUMP,
                &Field::ALL,
                both_jump.then(|| self.measured(force)),
            );
        } else {
            self.on_ground(&mut list);
        }
        list.0
    }

    fn on_ground(&self, list: &mut List) {
        let (before, speed) = (&self.before, self.before[GroundSpeed]);
        let is_free = before[ControlLock] == 0.0;
        let slips = [&self.game, &self.theirs].map(|it| self.has_slipped(it));
        if slips != [false; 2] {
            // The one that kept its footing shows how fast he was.
            let upright = if slips[0] { &self.theirs } else { &self.game };
            let threshold = (slips[0] != slips[1]).then_some(Constant {
                theirs: upright[GroundSpeed].abs(),
                game: figures::GRIP_SPEED,
            });
            list.add(
                &rules::SLIPPING,
                &[InAir, ControlLock, GroundSpeed],
                threshold,
            );
        }
        if slips == [true; 2] || !is_free {
            let ticks = (slips == [true; 2]).then(|| self.measured(|it| it[ControlLock]));
            list.add(&rules::CONTROL_LOCK, &[ControlLock], ticks);
        }
        if slips[0] == slips[1] {
            list.add(&rules::FOOTING, &[InAir, Angle, X, Y], None);
        }
        let pushes = is_free
            && self.direction() * speed >= 0.0
            && self.direction() != 0.0
            && !before.is(Rolling);
        let is_stopped = |it: &State| it[GroundSpeed] == 0.0 && !it.is(InAir);
        if (speed.abs() > MOST_BRAKING[0] || pushes) && self.either(is_stopped) {
            return list.add(
                &rules::WALLS,
                &[GroundSpeed, XSpeed, YSpeed, Rolling, X],
                None,
            );
        }
        self.slope_factor(list);
        if self.is_near_lock && self.direction() != 0.0 {
            list.add(&rules::CONTROL_LOCK, &[GroundSpeed], None);
        }
        self.steering(list, if is_free { self.direction() } else { 0.0 });
        if self.either(|it| it.is(Rolling) != before.is(Rolling)) {
            list.add(&rules::ROLLING, &[GroundSpeed, Rolling, X, Y], None);
        }
        list.add(&rules::ALONG_SLOPE, &[XSpeed, YSpeed], None);
        let (sin, cos) = before.slope();
        list.add(
            &rules::MOVING,
            if cos.abs() > sin.abs() { &[X] } else { &[Y] },
            None,
        );
    }

    fn slope_factor(&self, list: &mut List) {
        let (before, sin) = (&self.before, self.before.slope().0);
        let speed = before[GroundSpeed];
        let (rule, figure) = match before.is(Rolling) {
            _ if before.steepness() == 0.0 => return,
            _ if ON_CEILING.contains(&before[Angle].rem_euclid(TURN).round()) || speed == 0.0 => {
                return list.add(&rules::SLOPE_AT_REST, &[GroundSpeed], None);
            }
            false => (&rules::SLOPE, figures::SLOPE),
            true if sin * speed < 0.0 => (&rules::SLOPE_ROLLING_UP, figures::SLOPE_ROLLING_UP),
            true => (&rules::SLOPE_ROLLING_DOWN, figures::SLOPE_ROLLING_DOWN),
        };
        list.add(rule, &[GroundSpeed], self.implied(figure, GroundSpeed, sin));
    }

    fn steering(&self, list: &mut List, direction: f64) {
        let (speed, is_rolling) = (self.before[GroundSpeed], self.before.is(Rolling));
        let mut add = |rule, constant| list.add(rule, &[GroundSpeed], constant);
        let slowing = |figure| self.implied(figure, GroundSpeed, -speed.signum());
        if is_rolling {
            add(&rules::ROLL_FRICTION, slowing(figures::ROLL_FRICTION));
        } else if self.direction() == 0.0 && speed != 0.0 {
            add(&rules::FRICTION, slowing(figures::FRICTION));
        }
        if direction * speed < 0.0 {
            let turns = |it: &State| it[GroundSpeed] * speed < 0.0;
            if turns(&self.game) && turns(&self.theirs) {
                add(
                    &rules::TURNING,
                    Some(self.measured(|it| it[GroundSpeed].abs())),
                );
            } else if is_rolling {
                add(&rules::ROLL_BRAKING, slowing(figures::ROLL_BRAKING));
            } else {
                add(&rules::DECELERATION, slowing(figures::DECELERATION));
            }
        } else if direction != 0.0 && !is_rolling {
            match self.top_speed(GroundSpeed, figures::ACCELERATION) {
                Some(constant) => add(&rules::TOP_SPEED, constant),
                None => add(
                    &rules::ACCELERATION,
                    self.implied(figures::ACCELERATION, GroundSpeed, direction),
                ),
            }
        }
    }

    /// If either side is at its limit: the engine's, where this tick shows it.
    fn top_speed(&self, field: Field, acceleration: f64) -> Option<Option<Constant>> {
        let (speed, theirs) = (self.before[field].abs(), self.theirs[field].abs());
        let is_held_back = theirs == speed && speed > 1.0;
        let is_game_held_back = speed + acceleration > figures::TOP_SPEED;
        let shows =
            is_held_back || theirs < speed + acceleration / 2.0 && self.before.steepness() == 0.0;
        (is_held_back || is_game_held_back).then_some(shows.then_some(Constant {
            theirs,
            game: figures::TOP_SPEED,
        }))
    }

    /// His y speed once letting go of the button has had its say.
    fn rise(&self) -> f64 {
        let is_cut = self.before.is(Jumping) && self.held.0 & JUMP_BUTTONS == 0;
        self.before[YSpeed].max(if is_cut {
            figures::RELEASED_JUMP
        } else {
            f64::MIN
        })
    }

    pub fn has_drag(&self) -> bool {
        self.before.is(InAir) && (figures::RELEASED_JUMP..0.0).contains(&self.rise())
    }

    fn in_air(&self, list: &mut List) {
        let (before, fall) = (&self.before, self.rise() + figures::GRAVITY);
        if self.either(|it| !it.is(InAir)) {
            list.add(&rules::TOUCHDOWN, &[InAir, Angle, Rolling, X, Y], None);
            let share = |of: f64| Some(self.measured(|it| (it[GroundSpeed] / of).abs()));
            if self.game[YSpeed] == 0.0 {
                let share =
                    share(self.game[XSpeed]).filter(|_| self.game[XSpeed].abs() > MEASURABLE);
                list.add(&rules::LANDING_FLAT, SPEEDS, share);
                self.across(list, SPEEDS);
            } else {
                list.add(&rules::LANDING_SLOPED, SPEEDS, share(fall));
                list.add(&rules::GRAVITY, SPEEDS, None);
            }
            return;
        }

        let steers = self.direction() != 0.0 && !before.roll_jumping && before[XSpeed] == 0.0;
        if (before[XSpeed].abs() > MOST_BRAKING[1] || steers) && self.either(|it| it[XSpeed] == 0.0)
        {
            list.add(&rules::WALLS, &[XSpeed, X], None);
        } else {
            self.across(list, &[XSpeed]);
        }
        if fall < -MOST_BRAKING[1] && self.either(|it| it[YSpeed] == 0.0) {
            list.add(&rules::CEILINGS, &[YSpeed, Y], None);
        } else {
            list.add(
                &rules::GRAVITY,
                &[YSpeed],
                self.implied(figures::GRAVITY, YSpeed, 1.0),
            );
            let is_slowed = |it: &State| it[YSpeed] - before[YSpeed] > figures::GRAVITY + 0.1;
            let is_let_go = before.is(Jumping) && self.held.0 & JUMP_BUTTONS == 0;
            if is_let_go && (self.rise() != before[YSpeed] || fall < 0.0 && self.either(is_slowed))
            {
                let limit = is_slowed(&self.theirs).then_some(Constant {
                    theirs: figures::GRAVITY - self.theirs[YSpeed],
                    game: -figures::RELEASED_JUMP,
                });
                list.add(&rules::JUMP_RELEASE, &[XSpeed, YSpeed], limit);
            }
        }
        list.add(&rules::FALLING, &[X, Y], None);
        if before.steepness() != 0.0 {
            let turned = |it: &State| short_way(it[Angle] - before[Angle]).abs();
            list.add(&rules::AIR_ROTATION, &[Angle], Some(self.measured(turned)));
        }
    }

    /// The rules for x speed in the air. Their constants show only while he stays there.
    fn across(&self, list: &mut List, fields: &'static [Field]) {
        let (speed, direction) = (self.before[XSpeed], self.direction());
        let mut add = |rule, constant: Option<Constant>| {
            list.add(rule, fields, constant.filter(|_| fields != SPEEDS));
        };
        let kept = if self.has_drag() {
            1.0 - figures::AIR_DRAG
        } else {
            1.0
        };
        let mut steered = self.game[XSpeed] / kept;
        if direction != 0.0 && self.before.roll_jumping {
            add(&rules::ROLL_JUMP, None);
        } else if direction != 0.0 {
            match self
                .top_speed(XSpeed, figures::AIR_ACCELERATION)
                .filter(|_| direction * speed > 0.0)
            {
                Some(constant) => add(&rules::AIR_TOP_SPEED, constant.filter(|_| kept == 1.0)),
                None => add(
                    &rules::AIR_ACCELERATION,
                    self.implied(figures::AIR_ACCELERATION, XSpeed, direction * kept),
                ),
            }
        } else {
            steered = speed;
        }
        if steered != 0.0 {
            let (rule, figure) = match self.has_drag() {
                true => (&rules::AIR_DRAG, figures::AIR_DRAG),
                false => (&rules::NO_AIR_DRAG, 0.0),
            };
            add(
                rule,
                self.implied(figure, XSpeed, -steered)
                    .filter(|_| steered.abs() > 1.0),
            );
        }
    }
}
