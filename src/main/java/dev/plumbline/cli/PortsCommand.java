package dev.plumbline.cli;

import dev.plumbline.device.serial.PortInfo;
import dev.plumbline.output.file.Output;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;

@Command(name = "ports", description = "List this machine's serial ports, with their USB identity.")
final class PortsCommand implements Runnable {
    @Override
    public void run() {
        List<PortInfo> ports = PortInfo.list();
        List<PortInfo> likely = PortInfo.candidates(ports);
        if (ports.isEmpty()) {
            Terminal.STANDARD_ERROR.say("there are no serial ports; plug the board in, with a cable that carries data");
        }
        Output.print(ports.stream()
                .map(port -> port + (likely.contains(port) ? "  (tried by 'run auto')\n" : "\n"))
                .collect(Collectors.joining()));
    }
}
