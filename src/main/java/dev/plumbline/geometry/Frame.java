package dev.plumbline.geometry;

/** The body and world axes in which an attitude is reported. */
public enum Frame {
    /** Aviation: body forward-right-down, world north-east-down, order Z-Y-X. */
    NED,
    /** ROS: body forward-left-up, world east-north-up, order Z-Y-X. */
    ENU,
    /** Body right-forward-up, world east-north-up, order Z-X-Y. */
    RFU;

    /** The half turn that swaps x with y and reverses z. */
    private static final Quaternion SWAP_AND_FLIP = new Quaternion(0, 1, 1, 0);

    private static final Quaternion HALF_TURN_ABOUT_X = new Quaternion(0, 1, 0, 0);

    /** The Euler order that goes with this frame. */
    public EulerOrder eulerOrder() {
        return this == RFU ? EulerOrder.ZXY : EulerOrder.ZYX;
    }

    /** Takes north-east-down vectors into this frame's world axes. */
    public Quaternion worldFromNed() {
        return this == NED ? Quaternion.IDENTITY : SWAP_AND_FLIP;
    }

    /** Takes forward-right-down vectors into this frame's body axes. */
    public Quaternion bodyFromFrd() {
        return switch (this) {
            case NED -> Quaternion.IDENTITY;
            case ENU -> HALF_TURN_ABOUT_X;
            case RFU -> SWAP_AND_FLIP;
        };
    }

    /** The same physical attitude, in this frame. */
    public Quaternion fromNed(Quaternion nedFromFrd) {
        return worldFromNed().times(nedFromFrd).times(bodyFromFrd().inverse());
    }

    /** The same physical attitude, in {@link #NED}. */
    public Quaternion toNed(Quaternion worldFromBody) {
        return worldFromNed().inverse().times(worldFromBody).times(bodyFromFrd());
    }
}
