/**
 * Angles on a ring, quaternions, direction-cosine matrices, Euler angles and output frames. Public API.
 *
 * <p>These conventions hold throughout Plumbline:
 *
 * <ul>
 *   <li>Axes are right-handed. Angles are radians unless a name says degrees.
 *   <li>Quaternions are Hamilton's, scalar first. Quaternion and matrix both rotate body vectors into the world.
 *   <li>A rotation is named {@code aFromB}, so that {@code aFromB.times(bFromC)} is {@code aFromC}.
 *   <li>Inside the product the body is forward-right-down and the world north-east-down.
 * </ul>
 *
 * <p>Every type here is immutable.
 */
@NullMarked
package dev.plumbline.geometry;

import org.jspecify.annotations.NullMarked;
