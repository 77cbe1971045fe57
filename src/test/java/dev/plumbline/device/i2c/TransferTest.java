package dev.plumbline.device.i2c;

import dev.plumbline.testing.Extras;
import dev.plumbline.testing.Toolchain;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Has the C compiler read a transfer through the kernel's own headers, as a 32-bit and as a 64-bit Pi would. */
class TransferTest {
    /** The optimiser settles each comparison, and the compilation fails if a call to {@code wrong} is left. */
    private static final String CHECK = """
            #include <linux/types.h>
            #include <linux/i2c.h>
            #include <linux/i2c-dev.h>
            void wrong(void) __attribute__((error("the layout differs")));
            static const unsigned char BYTES[] = {%s};
            #define AT(type, address) ({ type value; __builtin_memcpy(&value, BYTES + (address), sizeof value); value; })
            #define FIELD(type, address, name) \\
                ((unsigned long)AT(__typeof__(((type *)0)->name), address + __builtin_offsetof(type, name)))
            #define CALL(name) FIELD(struct i2c_rdwr_ioctl_data, 0, name)
            #define MESSAGE(i, name) FIELD(struct i2c_msg, CALL(msgs) + i * sizeof(struct i2c_msg), name)
            void check(void) {
                if (CALL(nmsgs) != 2 || MESSAGE(0, addr) != 0x68 || MESSAGE(0, flags) != 0 || MESSAGE(0, len) != 1
                        || BYTES[MESSAGE(0, buf)] != 0x74 || MESSAGE(1, addr) != 0x68 || MESSAGE(1, flags) != I2C_M_RD
                        || MESSAGE(1, len) != 128 || MESSAGE(1, buf) + 128 != sizeof BYTES) {
                    wrong();
                }
            }
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {4, 8})
    void theLayoutIsTheKernels(int pointerSize) throws Exception {
        Assumptions.assumeTrue(System.getProperty("os.arch").equals("amd64"), "only there has gcc both widths");
        Extras.require(Files.exists(Path.of("/usr/include/linux/i2c-dev.h")), "linux-libc-dev");
        ByteBuffer memory = ByteBuffer.allocate(Transfer.SIZE);
        new Transfer(memory, 0, pointerSize).prepareRead(0x68, 0x74, Transfer.LONGEST_READ);
        String bytes = HexFormat.ofDelimiter(",").withPrefix("0x").formatHex(memory.array());
        Path source = Files.writeString(folder.resolve("check.c"), CHECK.replace("%s", bytes));
        Toolchain.gcc(
                folder.resolve("check.o"), "-c", "-m" + 8 * pointerSize, "-I/usr/include/x86_64-linux-gnu", source);
    }
}
