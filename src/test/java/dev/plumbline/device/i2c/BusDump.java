package dev.plumbline.device.i2c;

import com.sun.management.ThreadMXBean;
import dev.plumbline.device.ByteSink;
import dev.plumbline.device.Link;
import dev.plumbline.device.Source;
import dev.plumbline.device.Sources;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import java.lang.management.ManagementFactory;
import java.util.List;

/** Copies a bus's link to standard output until it is lost, and says what each hundred reads allocated. */
final class BusDump {
    private BusDump() {}

    public static void main(String[] args) {
        ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        Source source = Sources.board(args[0], new Sources.Serial(List.of(9600)));
        Notices notices = System.err::println;
        byte[] buffer = new byte[ByteSink.LONGEST_READ];
        try (Link link = source.open(notices)) {
            long allocated = 0;
            for (int reads = 1; !System.out.checkError(); reads++) {
                long before = thread.getCurrentThreadAllocatedBytes();
                int count = link.read(buffer);
                allocated += thread.getCurrentThreadAllocatedBytes() - before;
                if (count < 0) {
                    return;
                }
                System.out.write(buffer, 0, count);
                if (reads % 100 == 0) {
                    System.err.println("allocated " + allocated + " bytes");
                    allocated = 0;
                }
            }
        } catch (Failure failure) {
            System.err.println(failure.reason());
        }
    }
}
