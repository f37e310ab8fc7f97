//! What a column's heading means. Letter case, spaces, punctuation and a unit in brackets do not count.

use lockstep_media::movie::Pad;

#[derive(Clone, Debug, PartialEq)]
pub enum Meaning {
    /// A value by the name that `lockstep info` lists.
    Value(String),
    /// The opposite of that flag.
    Not(String),
    Frame,
    Tick,
    Lag,
    /// The buttons, as in a poll movie.
    Pad,
    Button(Pad),
    /// Left out on purpose.
    Nothing,
}

const PLAYERS: [(&str, &[&str]); 2] = [
    ("player", &["player", "sonic", "p1", ""]),
    ("sidekick", &["sidekick", "tails", "p2"]),
];

const PLAYER_FIELDS: [(&str, &str); 15] = [
    ("x", "x xpos posx xposition positionx"),
    ("y", "y ypos posy yposition positiony"),
    ("x_subpixel", "xsub xsubpixel subx"),
    ("y_subpixel", "ysub ysubpixel suby"),
    (
        "x_speed",
        "xspeed speedx xsp xspd vx xvel velx xvelocity velocityx hsp hspeed",
    ),
    (
        "y_speed",
        "yspeed speedy ysp yspd vy yvel vely yvelocity velocityy vsp vspeed",
    ),
    (
        "ground_speed",
        "groundspeed gspeed gsp gspd groundvel groundvelocity inertia",
    ),
    ("angle", "angle groundangle"),
    ("in_air", "inair air airborne"),
    ("rolling", "rolling isrolling"),
    ("facing_left", "facingleft"),
    (
        "control_lock",
        "controllock controllocktimer movelock hlock",
    ),
    ("jumping", "jumping isjumping"),
    ("routine", "routine"),
    ("status", "statusbyte"),
];
const GROUNDED: &str = "grounded isgrounded onground isonground isonfloor";

const OTHER_VALUES: [(&str, &str); 3] = [
    ("camera.x", "camerax camx"),
    ("camera.y", "cameray camy"),
    ("rings", "rings"),
];

const NOT_VALUES: [(Meaning, &str); 9] = [
    (Meaning::Frame, "frame framenumber frameno"),
    (Meaning::Tick, "tick step"),
    (Meaning::Lag, "lag islag lagged lagframe"),
    (Meaning::Pad, "pad1"),
    (Meaning::Button(Pad::LEFT), "left inputleft keyleft"),
    (Meaning::Button(Pad::RIGHT), "right inputright keyright"),
    (Meaning::Button(Pad::UP), "up inputup keyup"),
    (Meaning::Button(Pad::DOWN), "down inputdown keydown"),
    (Meaning::Button(Pad::C), "jump inputjump keyjump"),
];

pub fn letters(heading: &str) -> String {
    let name = heading.split(['(', '[']).next().unwrap_or(heading);
    let kept = name.chars().filter(|it| it.is_alphanumeric());
    kept.flat_map(char::to_lowercase).collect()
}

/// `has` tells whether the original has a value of some name.
pub fn usual_meaning(heading: &str, has: &dyn Fn(&str) -> bool) -> Option<Meaning> {
    let exact = heading.trim().to_lowercase();
    if exact.contains('.') && has(&exact) {
        return Some(Meaning::Value(exact));
    }
    let name = letters(heading);
    let is_among = |names: &str, name: &str| names.split(' ').any(|it| it == name);
    if let Some((meaning, _)) = NOT_VALUES.iter().find(|it| is_among(it.1, &name)) {
        return Some(meaning.clone());
    }
    if let Some((value, _)) = OTHER_VALUES.iter().find(|it| is_among(it.1, &name)) {
        return Some(Meaning::Value((*value).into()));
    }
    PLAYERS.iter().find_map(|(who, prefixes)| {
        let mut rests = prefixes
            .iter()
            .filter_map(|prefix| name.strip_prefix(prefix));
        rests.find_map(
            |rest| match PLAYER_FIELDS.iter().find(|it| is_among(it.1, rest)) {
                Some((field, _)) => Some(Meaning::Value(format!("{who}.{field}"))),
                None => is_among(GROUNDED, rest).then(|| Meaning::Not(format!("{who}.in_air"))),
            },
        )
    })
}

/// What `--map` may give a column: any usual heading, any of the original's values, or `none`.
pub fn mapped_meaning(name: &str, has: &dyn Fn(&str) -> bool) -> Option<Meaning> {
    let exact = name.trim().to_lowercase();
    if ["none", "-", ""].contains(&exact.as_str()) {
        return Some(Meaning::Nothing);
    }
    usual_meaning(name, has).or_else(|| {
        let own = format!("player.{exact}");
        [exact, own]
            .into_iter()
            .find(|it| has(it))
            .map(Meaning::Value)
    })
}
