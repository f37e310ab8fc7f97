//! Every kind of object that has a model, a file each.

pub mod aquatic_ruin;
pub mod carnival_night;
pub mod casino_night;
pub mod cd;
pub mod chemical_plant;
pub mod common;
pub mod emerald_hill;
pub mod final_zone;
pub mod fixtures;
pub mod green_hill;
pub mod hill_top;
pub mod labyrinth;
pub mod marble;
pub mod mushroom_hill;
pub mod oil_ocean;
pub mod palmtree_panic;
pub mod retinue;
pub mod scrap_brain;
pub mod screens;
pub mod special_stage;
pub mod spring_yard;
pub mod staples;
pub mod star_light;

mod kind;

pub use kind::{Behaviour, Foreign, IsKind, Notice};

kind::kinds! {
    common {
        Animal, Blast, Explosion, GiantRing, HiddenBonus, Lamppost, LostRing, Monitor, Platform,
        Points, PowerUp, Ring, RingFlash, Scenery, Shield, Signpost, SmashableWall, Spikes, Spring,
        SwingingPlatform, Capsule,
        Bumper, Button, CollapsingFloor, InvisibleBlock, MovingBlock,
    }
    common {
        Barrier, BreakableRock, DippingPlatform, Projectile,
    }
    emerald_hill {
        BridgeLogs, Buzzer, Coconuts, Corkscrew, EmeraldHillBoss, LogBridge, Masher, Waterfall,
    }
    hill_top {
        BossFlame, BossSmoke, GroundFire, HillTopBoss, LavaBall, LavaPool, Rexon, RexonNeck,
        RisingGround, Seesaw, SkiLift, SmashableGround, Sol, Spiker, SpikerDrill,
    }
    screens {
        GameOver, Hud, Results, TitleCard, ZoneCard, ActResults,
        SpecialResults, ResultsEmerald,
    }
    special_stage {
        SpecialSonic,
    }
    retinue {
        BlueShield, Dust, StarCluster, SuperStars, TailsTails,
        AttractedRing, DriftingSmoke, ElementalShield, Spark, TouchListReset,
        AfterImage, Flicky, HyperStar,
    }
    staples {
        AnimatedDecoration, Decoration, EggPrison, EndSign, FloorButton, ForcedRoll, MovingFloor,  PathSwapper,
        SpikeRow, StarPost, SurfaceStrip, TrickSpring,
    }
    green_hill {
        Bridge, BuzzBomber, Chopper, CollapsingLedge, Crabmeat, EdgeWall, GreenHillBoss, Missile,
        MissileBurst, MotoBug, Newtron, Rock, SpikedLog, WaterfallSound, WreckingBall,
    }
    marble {
        Batbrain, BossFire, BreakableBlock, Brick, Caterkiller, Fireball, FireballLauncher, Geyser,
        GeyserMaker, GlassPillar, GrassFire, GrassyPlatform, Lava, LavaWall, MarbleBoss,
        PushableBlock, SpikeTrap,
    }
    spring_yard {
        BigSpikedBall, SpringYardBoss, BossBlock, CeilingLight, DriftingBlock, Roller,
        SpikedBallChain, Yadrin,
    }
    labyrinth {
        LabyrinthBlock, LabyrinthBoss, BreakablePole, Bubble, Burrobot, LabyrinthConveyor,
        FlappingDoor, Gargoyle, Harpoon, Jaws, Orbinaut, Ripples,
        Cascade,
        Drowning, Splash,
    }
    chemical_plant {
        Spiny, WallSpiny,
        BlueBalls, Booster, Grabber, GrabberLegs, GrabberReel, GrabberSmoke, GrabberThread, Lift, Pylon,
        ShiftingBlock, SlidingPlatforms, SpinTube, SpringCap, SpringRamp, Staircase, TippingPipe,
        ChemicalPlantBoss, BossDrip, BossFitting, BossGunk, BossPipe, BossVat, BossWreckage,
    }
    aquatic_ruin {
        ArrowShooter, CrumblingPlatform,
    }
    casino_night {
        HexagonBumper,
    }
    oil_ocean {
        LauncherBlock, LauncherPull,
    }
    cd {
        CdCheckpoint, CdExplosion, Flower, CdGameOver, CdGiantRing, GoalPost, CdHud,
        CdMonitor, MovingSpring, CdPoints, CdPowerUp, CdResults, CdRing, CdRingFlash,
        RobotGenerator, CdShield, CdSignpost, CdSpikes, SpinTunnel, CdSpring, TimeIcon,
        TimePost, CdTitleCard,
    }
    palmtree_panic {
        Amy, Anton, Bird, Boulder, Branch, BreakableWall, CollapsingPlatform,
        Flap, FloatingBlock, Heart, Hole, Hologram, Hopper, LogShadow,
        Mosqui, PataBata, CdPlatform, Projector, RampBooster, RampDrop, RampPlant,
        SpinningDisc, TagaTaga, Tamabboh, TamabbohMissile, Trapdoor, TunnelPath, WaterfallSplash,
    }
    star_light {
        Bomb, StarLightBoss, BossMine, CirclingPlatform, Elevator, Fan,
        ForegroundGirder, SpikedSeesaw,
    }
    final_zone {
        FinalBoss, FinalBossPart, Piston, PlasmaBall, PlasmaLauncher,
    }
    carnival_night {
        Balloon, CarnivalBumper, HoverFan, Cannon,
    }
    mushroom_hill {
        Mushroom, Pollen, PollenSource,
    }
    fixtures {
        CapsuleAnimal, CapsuleButton, CapsulePropeller, CapsuleShard, CorkFloor, CrackedRock, CrackedWall,
        Expiring, FallingLog, FallingSign, FlickeringDebris, PushButton, HiddenMonitor, Husk, ItemMonitor,
        PrisonCapsule, SignSparkle, SignStub, SpikeBed, TensionBridge,
    }
    scrap_brain {
        BallHog, Cannonball, ScrapBrainEggman, ElectricOrb, FalseFloor, Flamethrower,
        Girder, Junction, RunningWheel, Saw, SmallDoor, SpinningConveyor,
        Stomper, Teleporter, FlippingFloor, VanishingPlatform,
        ConveyorBelt,
    }
}
