//! Sharing a tick with another thread.

use super::*;

/// Rows of balls, with a body bouncing in each gap.
fn crowd() -> (Spacetime, Vec<BodyId>) {
    let (mut world, mut random) = (Spacetime::new(light()), fastrand::Rng::with_seed(1));
    let mut bodies = Vec::new();
    for index in 0..400 {
        let centre = DVec3::new(f64::from(index / 20), f64::from(index % 20), 0.0) * 0.1;
        let ball = Primitive::ball(0.045).unwrap().into();
        world.add_block(leg(centre, DVec3::ZERO), ball, spring(1e4)).unwrap();
        let velocity = DVec3::new(random.f64() - 0.5, random.f64() - 0.5, 0.0);
        bodies.push(add_point(&mut world, centre + DVec3::new(0.05, 0.05, 0.0), velocity));
    }
    (world, bodies)
}

#[test]
fn two_threads_give_the_bits_of_one() {
    let ((mut alone, bodies), (mut shared, _)) = (crowd(), crowd());
    let mut loans = 0;
    for _ in 0..60 {
        shared.advance_with(TICK, None, |mut batch, meanwhile| {
            loans += 1;
            std::thread::scope(|scope| {
                scope.spawn(|| batch.step());
                meanwhile();
            });
            batch
        });
    }
    assert!(loans > 30, "only {loans} ticks were shared");
    let story = |events: Vec<ContactEvent>| -> Vec<_> {
        events.iter().map(|it| (it.body, it.incident, it.motion)).collect()
    };
    let expected = story(run(&mut alone, 1.0));
    assert!(expected.len() > bodies.len());
    assert_eq!(story(run(&mut shared, 0.0)), expected);
    assert!(bodies.iter().all(|&body| shared.leg(body) == alone.leg(body)));
}

#[test]
fn removing_bodies_leaves_the_others_as_their_twins() {
    let ((mut whole, bodies), (mut thinned, _)) = (crowd(), crowd());
    let (gone, kept): (Vec<_>, Vec<_>) = (0..bodies.len()).partition(|index| index % 3 == 0);
    gone.into_iter().for_each(|index| thinned.remove(bodies[index]));
    run(&mut whole, 0.5);
    run(&mut thinned, 0.5);
    assert!(kept.into_iter().all(|index| thinned.leg(bodies[index]) == whole.leg(bodies[index])));
}
