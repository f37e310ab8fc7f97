//! The rules that an error can be put down to, by the names that the Sonic Physics Guide uses.

/// A rule, or the part of one that has a constant of its own.
#[derive(Debug, PartialEq)]
pub struct Rule {
    pub name: &'static str,
    pub part: &'static str,
    /// Of its constant.
    pub unit: &'static str,
}

const FORCE: &str = "px/tick²";
const SPEED: &str = "px/tick";

macro_rules! rules {
    ($($id:ident: $name:literal, $part:literal, $unit:expr;)*) => {
        $(pub const $id: Rule = Rule { name: $name, part: $part, unit: $unit };)*
    };
}

rules! {
    ACCELERATION: "acceleration", "holding forwards on the ground", FORCE;
    TOP_SPEED: "top speed", "holding forwards on the ground", SPEED;
    DECELERATION: "deceleration", "holding backwards on the ground", FORCE;
    TURNING: "deceleration", "the speed after braking through a standstill", SPEED;
    FRICTION: "friction", "on foot", FORCE;
    ROLL_FRICTION: "friction", "rolling", FORCE;
    ROLL_BRAKING: "deceleration", "holding backwards in a roll", FORCE;
    SLOPE: "slope factor", "on foot", FORCE;
    SLOPE_AT_REST: "slope factor", "at a standstill, or on a ceiling", "";
    SLOPE_ROLLING_UP: "slope factor", "rolling uphill", FORCE;
    SLOPE_ROLLING_DOWN: "slope factor", "rolling downhill", FORCE;
    ROLLING: "rolling", "curling up and standing up", "";
    SLIPPING: "slipping", "too slow on a steep slope", SPEED;
    CONTROL_LOCK: "slipping", "the control lock after a slip", "ticks";
    JUMP: "jumping", "leaving the ground", SPEED;
    JUMP_RELEASE: "jumping", "letting go of the button", SPEED;
    ROLL_JUMP: "jumping", "steering after a jump out of a roll", "";
    GRAVITY: "gravity", "in the air", FORCE;
    AIR_ACCELERATION: "air acceleration", "holding a direction", FORCE;
    AIR_TOP_SPEED: "top speed", "holding forwards in the air", SPEED;
    AIR_DRAG: "air drag", "rising at under 4 px/tick", "of x speed";
    NO_AIR_DRAG: "air drag", "falling or rising fast, where the game has none", "of x speed";
    AIR_ROTATION: "air rotation", "turning upright", "256ths of a turn";
    TOUCHDOWN: "landing", "when and where he lands", "";
    LANDING_FLAT: "landing", "ground speed from x speed", "of x speed";
    LANDING_SLOPED: "landing", "ground speed from y speed, on a slope of 23° or more", "of y speed";
    WALLS: "walls", "being stopped", "";
    CEILINGS: "ceilings", "being stopped", "";
    FOOTING: "ground sensors", "following the ground, and leaving it", "";
    ALONG_SLOPE: "movement", "x and y speed from ground speed", "";
    MOVING: "movement", "position from speed", "";
    FALLING: "movement", "position from speed in the air, before gravity is added", "";
    CHARGING: "spin dash", "charging and letting go", SPEED;
    OTHER: "other", "flight, water, harm, power-ups or objects", "";
}

/// A report names those of these that its log never put to the test.
pub const MAIN: [&str; 12] = [
    ACCELERATION.name,
    TOP_SPEED.name,
    DECELERATION.name,
    FRICTION.name,
    SLOPE.name,
    ROLLING.name,
    SLIPPING.name,
    JUMP.name,
    GRAVITY.name,
    AIR_ACCELERATION.name,
    AIR_DRAG.name,
    TOUCHDOWN.name,
];

/// The games' constants, against which an engine's are worked out from its errors.
pub mod figures {
    pub const ACCELERATION: f64 = 12.0 / 256.0;
    pub const DECELERATION: f64 = 0.5;
    pub const FRICTION: f64 = ACCELERATION;
    pub const TOP_SPEED: f64 = 6.0;
    pub const ROLL_FRICTION: f64 = FRICTION / 2.0;
    pub const ROLL_BRAKING: f64 = 0.125;
    pub const SLOPE: f64 = 0.125;
    pub const SLOPE_ROLLING_UP: f64 = 20.0 / 256.0;
    pub const SLOPE_ROLLING_DOWN: f64 = 80.0 / 256.0;
    pub const GRIP_SPEED: f64 = 2.5;
    pub const LOCK_TICKS: f64 = 30.0;
    pub const JUMP: f64 = 6.5;
    pub const RELEASED_JUMP: f64 = -4.0;
    pub const GRAVITY: f64 = 56.0 / 256.0;
    pub const AIR_ACCELERATION: f64 = 2.0 * ACCELERATION;
    pub const AIR_DRAG: f64 = 1.0 / 32.0;
}
