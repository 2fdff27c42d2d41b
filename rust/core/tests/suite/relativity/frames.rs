//! The same scene, played in two frames, has the same events.

use cozy_physics_core::glam::DQuat;
use cozy_physics_core::relativity::{
    BlockId, ContactEventKind, Event, KinematicState, Profile, Worldline,
};

use super::*;

/// Nothing happens before time zero, or far from the origin. So this early all still coasts, in
/// every frame that is tried.
const START: f64 = -200.0;
/// By the body's own clock.
const DURATION: f64 = 4.0;

#[derive(Clone, Debug)]
struct Obstacle {
    kind: usize,
    start: Leg,
    material: Material,
    /// It thrusts so from time 0.2 to 1.2.
    thrust: DVec3,
}

fn obstacles() -> impl Strategy<Value = Obstacle> {
    let either = |range| prop_oneof![Just(0.0), range];
    let material = (0..3_usize, 200.0..2000.0, either(0.0..0.5), either(0.0..0.8));
    let thrust = prop_oneof![Just(DVec3::ZERO), vectors(0.2)];
    (0..4_usize, vectors(0.3), vectors(0.25), vectors(3.0), material, thrust).prop_map(
        |(kind, offset, velocity, turn, (profile, stiffness, damping, friction), thrust)| {
            let (mut start, mut material) = (leg(offset, velocity), spring(stiffness));
            start.motion.rotation = DQuat::from_scaled_axis(turn);
            material.profile = [Profile::Linear, Profile::Quadratic, Profile::Cushion][profile];
            (material.damping, material.friction) = (damping, friction);
            (material.pull, material.pull_range) = (0.1 * friction, 0.4);
            Obstacle { kind, start, material, thrust }
        },
    )
}

/// `motion`, as `frame` measures it.
fn seen_from(frame: &InertialFrame, mut motion: KinematicState) -> KinematicState {
    let own = light().frame(motion.proper_velocity);
    let (event, relative) = (frame.to_rest(motion.event()), frame.relative(&own));
    // Found by carrying the axes through all three boosts, with no formula for the rotation.
    let axis = |axis| {
        let carried = frame.to_rest(own.to_world(Event::new(0.0, motion.rotation * axis)));
        relative.to_rest(carried).position
    };
    let [x, y, z] = DVec3::AXES.map(axis);
    motion.rotation = DQuat::from_rotation_axes(x, y, z).normalize();
    (motion.time, motion.position) = (event.time, event.position);
    motion.proper_velocity = relative.proper_velocity();
    motion
}

fn at_start(frame: &InertialFrame, mut leg: Leg) -> Leg {
    leg.motion = seen_from(frame, leg.motion).coasted_to(light(), START);
    leg
}

fn add(world: &mut Spacetime, frame: &InertialFrame, obstacle: &Obstacle) -> BlockId {
    let shape = match obstacle.kind {
        0 => Primitive::ball(0.5),
        1 => Primitive::cuboid(DVec3::new(0.8, 1.0, 1.2)),
        2 => Primitive::capsule(0.4, 1.4),
        _ => Primitive::cylinder(0.5, 0.9),
    };
    let start = at_start(frame, obstacle.start);
    let block = world.add_block(start, shape.unwrap().into(), obstacle.material).unwrap();
    let mut burn = Worldline::new(obstacle.start).at(light(), 0.2);
    burn.thrust = obstacle.thrust;
    for (motion, thrust) in [(burn.motion, burn.thrust), (burn.after(light(), 1.0), DVec3::ZERO)] {
        if obstacle.thrust != DVec3::ZERO {
            world.plan_thrust(block, thrust, seen_from(frame, motion).time - START).unwrap();
        }
    }
    block
}

/// The start and end of each contact, and the body's end, all as the first frame measures them.
fn play(
    frame: &InertialFrame,
    scene: &[Obstacle],
    start: Leg,
    form: &ContactShape,
) -> Vec<KinematicState> {
    let mut world = Spacetime::new(light());
    world.set_time(START).unwrap();
    scene.iter().for_each(|obstacle| _ = add(&mut world, frame, obstacle));
    world.advance(seen_from(frame, start.motion).time - START, None);
    let mut moved = start;
    moved.motion = seen_from(frame, start.motion);
    let body = world.add_body(moved, form.clone()).unwrap();
    while let left @ 1e-12.. = DURATION - world.leg(body).motion.proper_time {
        world.advance(TICK.min(left), None);
    }
    let events: Vec<_> = std::iter::from_fn(|| world.next_contact_event()).collect();
    assert!(events.iter().all(|it| it.incident != ContactEventKind::Stalled));
    let is_contact = |it: &&ContactEvent| {
        matches!(it.incident, ContactEventKind::Touched(_) | ContactEventKind::Parted(_))
    };
    let motions = events.iter().filter(is_contact).map(|contact_event| contact_event.motion);
    let back = light().frame(-frame.proper_velocity());
    motions.chain([world.leg(body).motion]).map(|motion| seen_from(&back, motion)).collect()
}

fn difference(a: &KinematicState, b: &KinematicState) -> f64 {
    let of_event = a.position.distance(b.position).max((a.time - b.time).abs());
    of_event.max((a.proper_time - b.proper_time).abs())
}

/// The rod's end grazes the surface, inside the box, at which the nearest face changes.
#[test]
fn frames_agree_on_a_hit_beside_a_sharp_edge() {
    let mut start = Leg::default();
    start.motion.position = DVec3::new(1.8, -0.038612335, 0.209342593);
    start.motion.proper_velocity = DVec3::new(0.098361708, 0.068081647, 0.200391883);
    start.motion.rotation = DQuat::from_xyzw(0.75744428, 0.402934855, -0.445855427, 0.25521482);
    let thrust = DVec3::new(-0.038291992, 0.0, 0.014518816);
    let scene = [Obstacle { kind: 1, start, material: spring(200.0), thrust }];
    let rod = ContactShape::new(0.02, &[DVec3::X * 0.05, DVec3::Y * -0.05]).unwrap();
    let [here, there] = [0.0, 0.99].map(|boost| {
        play(&frame(DVec3::X * boost), &scene, leg(DVec3::ZERO, DVec3::X * 0.887375006), &rod)
    });
    assert!(difference(&here[2], &there[2]) < 1e-4);
}

#[test]
fn every_frame_has_the_same_events() {
    let forms = [(0.0, vec![]), (0.1, vec![]), (0.02, vec![DVec3::X * 0.05, DVec3::Y * -0.05])];
    let boosts = (vectors(1.0), prop_oneof![Just(0.99), 0.0..0.99]);
    let thrusts = prop_oneof![Just(DVec3::ZERO), vectors(0.1)];
    let cases = (prop::collection::vec(obstacles(), 3), 0.5..0.9, thrusts, 0..3_usize, boosts);
    let tally = std::cell::Cell::new((0, 0.0_f64));
    let mut runner = proptest::test_runner::TestRunner::new(common::seeded(300));
    let outcome = runner.run(&cases, |(mut scene, speed, thrust, form, (direction, boost))| {
        // One is ahead, and the others are where it is likely to throw the body.
        let places = [DVec3::X * 1.8, DVec3::new(-1.5, 0.9, 0.0), DVec3::new(0.5, -2.2, 0.0)];
        scene.iter_mut().zip(places).for_each(|(it, place)| it.start.motion.position += place);
        let form = ContactShape::new(forms[form].0, &forms[form].1).unwrap();
        let mut start = leg(DVec3::ZERO, DVec3::X * speed);
        start.thrust = thrust;
        let [here, there] = [DVec3::ZERO, direction.normalize_or(DVec3::X) * boost]
            .map(|boost| play(&frame(boost), &scene, start, &form));
        prop_assert_eq!(here.len(), there.len());
        let worst = here.iter().zip(&there).map(|(a, b)| difference(a, b)).fold(0.0, f64::max);
        let (a, b) = (here[here.len() - 1], there[here.len() - 1]);
        let worst = worst.max(a.proper_velocity.distance(b.proper_velocity));
        let worst = worst.max((a.rotation * DVec3::X).distance(b.rotation * DVec3::X));
        prop_assert!(worst < 1e-4, "{worst}");
        tally.set((tally.get().0 + here.len() / 2, tally.get().1.max(worst)));
        Ok(())
    });
    outcome.unwrap();
    let (contacts, worst) = tally.get();
    println!("{contacts} contacts; the frames differ by {worst:e} at most");
    assert!(contacts > 250, "the scenes must have something to agree on");
}
