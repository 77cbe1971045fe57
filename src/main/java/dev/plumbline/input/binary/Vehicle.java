package dev.plumbline.input.binary;

import dev.plumbline.estimation.Motion;

/** What a log says that it was made on. A vehicle that moves in more ways than one gives the estimator no hint. */
public enum Vehicle {
    UNSTATED("", Motion.AUTO),
    AEROPLANE("an aeroplane", Motion.AIRCRAFT),
    COPTER("a copter", Motion.FREE),
    VTOL("a VTOL aircraft", Motion.AUTO),
    ROVER("a rover", Motion.GROUND),
    BOAT("a boat", Motion.BOAT),
    SUBMARINE("a submarine", Motion.AUTO);

    final String words;
    final Motion motion;

    Vehicle(String words, Motion motion) {
        this.words = words;
        this.motion = motion;
    }
}
