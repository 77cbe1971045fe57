package dev.plumbline.estimation.core;

import dev.plumbline.geometry.Vector3;

/** What is worth keeping about a board from one run to the next, in the vehicle's axes: rad/s and µT. */
public record Learned(Vector3 gyroBias, Vector3 hardIron) {}
