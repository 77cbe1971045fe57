package dev.plumbline.framing;

import dev.plumbline.support.Ascii;

/** The checksum and line end that every NMEA 0183 sentence has. */
public final class Sentences {
    private static final String HEX = "0123456789ABCDEF";

    private Sentences() {}

    /** Finishes a sentence, which runs from its {@code $} to its last field, and sends it as one datagram. */
    public static void send(Ascii sentence, Datagrams out) {
        int sum = checksum(sentence.bytes(), 1, sentence.length());
        sentence.add('*').add(HEX.charAt(sum >> 4)).add(HEX.charAt(sum & 0xF));
        out.send(sentence.add("\r\n"));
    }

    public static int checksum(byte[] bytes, int start, int end) {
        int sum = 0;
        for (int i = start; i < end; i++) {
            sum ^= Byte.toUnsignedInt(bytes[i]);
        }
        return sum;
    }
}
