//! The throttles and the fuel, as another machine needs them to show the same engines.

use super::{MountedPropeller, MountedThruster, PoweredAssembly, Role};

impl<Id: Copy + PartialEq> PoweredAssembly<Id> {
    /// The throttle of each engine, whoever has set it.
    pub fn throttles(&self) -> impl Iterator<Item = (Id, f64)> {
        let thrusters = self.thrusters.iter().map(|it| (it.id, it.throttle_in_force()));
        thrusters.chain(self.propellers.iter().map(|it| (it.id, it.throttle_in_force())))
    }

    /// Whether a pilot or an autopilot gives a `part` more throttle than the game has set on it.
    pub fn is_commanded(&self, part: Id) -> bool {
        let thrusters = self.thrusters.iter().map(|it| (it.id, it.settings.throttle));
        let propellers = self.propellers.iter().map(|it| (it.id, it.settings.throttle));
        let mut engines = thrusters.chain(propellers).zip(self.throttles());
        engines.any(|((id, own), (_, in_force))| id == part && in_force > own)
    }

    /// As [`Self::set_control`], for what another machine has sent of a `part` that `is_commanded` there or not.
    pub fn follow_control(&mut self, part: Id, value: f64, is_commanded: bool) {
        self.set_control(part, value);
        self.remotely_commanded.retain(|&it| it != part);
        self.remotely_commanded.extend(is_commanded.then_some(part));
    }

    /// Says whether another machine flies it. Once none does, that machine's commands end.
    #[inline]
    pub fn set_followed(&mut self, is_followed: bool) {
        self.is_followed = is_followed;
        while let Some(engine) = self.remotely_commanded.pop_if(|_| !is_followed) {
            self.set_control(engine, 0.0);
        }
    }

    /// The mean throttle of the main engines of a `ship`.
    pub fn throttle_of(&self, ship: Id) -> f64 {
        let (count, sum) = self
            .throttles()
            .filter(|it| self.is_main_engine_of(it.0, ship))
            .fold((0.0, 0.0), |(count, sum), it| (count + 1.0, sum + it.1));
        sum / f64::max(count, 1.0)
    }

    /// Gives them that throttle, unless it is their mean already.
    pub fn set_throttle_of(&mut self, ship: Id, throttle: f64) {
        if (self.throttle_of(ship) - throttle).abs() > 1e-6 {
            let engines: Vec<_> =
                self.throttles().filter(|it| self.is_main_engine_of(it.0, ship)).collect();
            engines.into_iter().for_each(|(engine, _)| self.set_control(engine, throttle));
        }
    }

    /// Sets the throttle of a `part` that is an engine, or the fuel of one that is a tank.
    pub fn set_control(&mut self, part: Id, value: f64) {
        for thruster in self.thrusters.iter_mut().filter(|it| it.id == part) {
            (thruster.settings.throttle, thruster.command) =
                (value.clamp(0.0, 1.0), value.clamp(0.0, 1.0));
        }
        for propeller in self.propellers.iter_mut().filter(|it| it.id == part) {
            (propeller.settings.throttle, propeller.own_throttle) =
                (value.clamp(-1.0, 1.0), value.clamp(-1.0, 1.0));
        }
        for tank in self.tanks.iter_mut().filter(|it| it.id == part) {
            (tank.settings.fuel, tank.has_burnt) = (value.clamp(0.0, tank.settings.capacity), true);
        }
    }

    fn is_main_engine_of(&self, engine: Id, ship: Id) -> bool {
        let thrusters = self
            .thrusters
            .iter()
            .filter(|it| it.settings.role == Role::Main)
            .map(|it| (it.id, it.mount.ship));
        thrusters
            .chain(self.propellers.iter().map(|it| (it.id, it.mount.ship)))
            .any(|it| it.0 == engine && self.ships[it.1].id == ship)
    }
}

impl<Id> MountedThruster<Id> {
    fn throttle_in_force(&self) -> f64 {
        // The command is as old as the last step that it had.
        self.settings.throttle.max(self.command * f64::from(self.level > 0.0)).clamp(0.0, 1.0)
    }
}

impl<Id: Copy + PartialEq> MountedPropeller<Id> {
    fn throttle_in_force(&self) -> f64 {
        match self.command {
            Some(_) if self.has_collective() => 1.0,
            Some(command) => command.clamp(0.0, 1.0).sqrt(),
            None if self.own_throttle > 0.0 => self.own_throttle,
            None => self.settings.throttle.clamp(-1.0, 1.0),
        }
    }
}
