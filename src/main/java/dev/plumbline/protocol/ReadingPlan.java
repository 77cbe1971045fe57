package dev.plumbline.protocol;

import dev.plumbline.imu.Mounting;
import java.util.function.Function;

/**
 * How a recognised stream will be read.
 *
 * @param description what was found and assumed, for the user
 * @param mounting what applies when {@code --mount} is not given
 */
public record ReadingPlan(String description, Mounting mounting, Function<DecoderOutput, Decoder> decoder) {}
