package dev.plumbline.input.binary;

/** The ways in which autopilots store a number. */
public enum Scalar {
    I8(1),
    U8(1),
    I16(2),
    U16(2),
    I32(4),
    U32(4),
    I64(8),
    F32(4),
    F64(8);

    private final int size;

    Scalar(int size) {
        this.size = size;
    }

    public int size() {
        return size;
    }

    public double read(ByteSource in, int offset) {
        return switch (this) {
            case I8 -> (byte) in.u8(offset);
            case U8 -> in.u8(offset);
            case I16 -> (short) in.u16(offset);
            case U16 -> in.u16(offset);
            case I32 -> (int) in.u32(offset);
            case U32 -> (double) in.u32(offset);
            case I64 -> (double) in.i64(offset);
            case F32 -> Float.intBitsToFloat((int) in.u32(offset));
            case F64 -> Double.longBitsToDouble(in.i64(offset));
        };
    }
}
