//! Which bodies share a physics space.

use std::collections::BTreeSet;

use cozy_physics_core::glam::DVec2;
use cozy_physics_core::surface::{Islands, Rect, Strip};
use proptest::prelude::*;

use crate::common;

/// Boxes of 32 pixels.
struct Crowd {
    strip: Strip,
    islands: Islands,
    places: Vec<DVec2>,
}

impl Crowd {
    fn new(circumference: f64, xs: impl IntoIterator<Item = f64>) -> Self {
        let strip = Strip::new(circumference).unwrap();
        let places = xs.into_iter().map(|x| DVec2::X * x).collect();
        let mut crowd = Self { strip, islands: Islands::new(strip), places };
        crowd.tick();
        crowd
    }

    fn bounds(&self, key: usize) -> Rect {
        Rect::around(self.places[key], DVec2::splat(16.0))
    }

    fn tick(&mut self) {
        (0..self.places.len()).for_each(|key| self.islands.put(key, self.bounds(key), false));
        self.islands.resolve(|_, _| 1);
        for (key, laps) in self.islands.drain_lapped() {
            self.places[key] += self.strip.laps(laps);
        }
        while self.islands.next_changed().is_some() {}
    }

    fn count(&self) -> usize {
        (0..self.places.len()).map(|key| self.islands.island_of(key)).collect::<BTreeSet<_>>().len()
    }

    /// Whether two bodies, or their copies, touch in some island.
    fn can_collide(&self, a: usize, b: usize) -> bool {
        let copies = |key| {
            let ghosts = self.islands.ghosts().iter().filter(move |ghost| ghost.body == key);
            let own = (self.islands.island_of(key).unwrap(), 0);
            let all = ghosts.map(|ghost| (ghost.host, ghost.laps)).chain([own]);
            all.map(move |(island, laps)| (island, self.bounds(key).shifted(self.strip.laps(laps))))
        };
        copies(a).any(|a| copies(b).any(|b| a.0 == b.0 && a.1.touches(b.1)))
    }

    fn assert_that_all_who_touch_collide(&self) {
        for (a, b) in (0..self.places.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let gap = self.strip.nearest(self.places[b], self.places[a]) - self.places[a];
            assert!(gap.abs().max_element() > 32.0 || self.can_collide(a, b), "{a} and {b}");
        }
    }
}

#[test]
fn bodies_merge_across_the_wrap_and_split_once_they_have_parted() {
    let mut crowd = Crowd::new(4e9, [10.0, 4e9 - 15.0]);
    assert!(crowd.count() == 1 && crowd.can_collide(0, 1));
    for _ in 0..200 {
        crowd.places[0].x += 10.0;
        crowd.tick();
    }
    assert_eq!(crowd.count(), 2);
}

#[test]
fn linked_bodies_share_an_island_however_far_apart() {
    let mut crowd = Crowd::new(1e6, [0.0, 3000.0, 9000.0]);
    crowd.islands.set_links(vec![[0, 1]]);
    (0..200).for_each(|_| crowd.tick());
    assert_eq!((crowd.count(), crowd.islands.group_of(&1)), (2, &[0, 1][..]));
}

#[test]
fn only_a_closed_ring_needs_ghosts() {
    let ring = |count| Crowd::new(4000.0, (0..count).map(|it| f64::from(it) * 32.0 + 1000.0));
    assert!(ring(120).islands.ghosts().is_empty());
    assert!(!ring(125).islands.ghosts().is_empty());
    ring(125).assert_that_all_who_touch_collide();
}

#[test]
fn a_row_that_outgrows_a_space_is_cut() {
    let crowd = Crowd::new(1e6, (0..1000).map(|it| f64::from(it) * 31.0));
    for key in 0..1000 {
        let area = crowd.islands.area_of(crowd.islands.island_of(key).unwrap()).unwrap();
        assert!(area.size().x <= 1.25 * Islands::MAX_SPAN);
    }
    crowd.assert_that_all_who_touch_collide();
}

proptest! {
    #![proptest_config(common::seeded(24))]

    #[test]
    fn wandering_bodies_never_miss_each_other(
        circumference in prop_oneof![1024.0..5000.0, 2e4..3e4],
        walkers in prop::collection::vec((0.0..1.0, -20.0..20.0), 2..90),
    ) {
        let mut crowd = Crowd::new(circumference, walkers.iter().map(|it| it.0 * circumference));
        for _ in 0..200 {
            crowd.places.iter_mut().zip(&walkers).for_each(|(place, it)| place.x += it.1);
            crowd.tick();
            crowd.assert_that_all_who_touch_collide();
        }
    }
}
