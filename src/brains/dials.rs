//! The dials by which a player changes how a built-in brain behaves.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dials {
    pub explore: u32,
    pub trust: u32,
    pub switch: u32,
    pub recall: u32,
}

pub struct Dial {
    pub name: &'static str,
    pub label: &'static str,
    pub unit: &'static str,
    pub help: &'static str,
    pub max: u32,
    pub value: fn(&mut Dials) -> &mut u32,
}

impl Dials {
    pub const ALL: &[Dial] = &[
        Dial {
            name: "explore",
            label: "Urge to explore",
            unit: "%",
            help: "The share of outings on which a worker strikes out on her own.",
            max: 100,
            value: |dials| &mut dials.explore,
        },
        Dial {
            name: "trust",
            label: "Trust in trails",
            unit: "%",
            help: "How often a worker steps onto a marked cell that leads away from home.",
            max: 100,
            value: |dials| &mut dials.trust,
        },
        Dial {
            name: "switch",
            label: "Switch to points",
            unit: "%",
            help: "The share of the match after which the queen asks for points instead of food.",
            max: 100,
            value: |dials| &mut dials.switch,
        },
        Dial {
            name: "recall",
            label: "Call home",
            unit: "s",
            help: "How long before the end the queen calls everyone home; at most a quarter of the match.",
            max: 60,
            value: |dials| &mut dials.recall,
        },
    ];
}
