package dev.plumbline.cli;

import dev.plumbline.output.file.Output;
import dev.plumbline.pipeline.WarmUp;
import dev.plumbline.support.Failure;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The entry point, and the one place that turns a failure into a line and an exit status. */
@Command(
        name = "plumbline",
        description = "Turns an IMU board into an attitude reference. Advisory equipment, not certified avionics.",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        versionProvider = Main.Version.class,
        sortOptions = false,
        usageHelpWidth = 100,
        abbreviateSynopsis = true)
public final class Main {
    private static final int WRONG_CALL = 2;

    private static final List<Class<?>> COMMANDS = List.of(
            DemoCommand.class,
            SetupCommand.class,
            RunCommand.class,
            ReplayCommand.class,
            InspectCommand.class,
            CompareCommand.class,
            ReportCommand.class,
            CalibrateCommand.class,
            SimulateCommand.class,
            PortsCommand.class,
            StatusCommand.class);

    /** The commands whose first estimates somebody is waiting for. */
    private static final Set<String> ESTIMATING = Set.of("run", "demo", "replay");

    private Main() {}

    /** With the command of that name alone, as reading a command's flags takes time; or with all, if there is none such. */
    static CommandLine commandLine(String name) {
        List<Class<?>> named = COMMANDS.stream()
                .filter(command ->
                        command.getSimpleName().toLowerCase(Locale.ROOT).equals(name + "command"))
                .toList();
        CommandLine line = new CommandLine(new Main());
        (named.isEmpty() ? COMMANDS : named).forEach(line::addSubcommand);
        return Parse.register(line);
    }

    public static void main(String[] args) {
        // These are for types that no flag takes, and finding them loads dozens of classes.
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
        System.setProperty("picocli.disable.closures", "true");
        if (args.length > 0 && ESTIMATING.contains(args[0])) {
            WarmUp.begin();
        }
        System.exit(run(args));
    }

    private static int run(String[] args) {
        CommandLine line = commandLine(args.length == 0 ? "" : args[0])
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((e, unused) -> wrongCall(e))
                .setExecutionExceptionHandler((e, command, parsed) -> failed(e));
        if (args.length == 0) {
            line.usage(System.err);
            return WRONG_CALL;
        }
        try {
            return line.execute(args);
        } catch (VirtualMachineError | LinkageError e) {
            return failed(e);
        }
    }

    private static int wrongCall(CommandLine.ParameterException e) {
        String message = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
        if (e instanceof CommandLine.UnmatchedArgumentException unmatched
                && !unmatched.getSuggestions().isEmpty()) {
            message += " (did you mean " + unmatched.getSuggestions().get(0) + "?)";
        }
        Terminal.STANDARD_ERROR.say(
                message + "; see '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'");
        return WRONG_CALL;
    }

    static int failed(Throwable error) {
        Terminal terminal = Terminal.STANDARD_ERROR;
        if (error instanceof Output.ReaderGone) {
            return 0;
        }
        if (error instanceof Failure failure) {
            terminal.say(failure.reason());
            return failure.exitStatus();
        }
        Throwable cause = Objects.requireNonNullElse(error.getCause(), error);
        if (cause instanceof OutOfMemoryError) {
            terminal.say("out of memory; allow more with JAVA_OPTS=-Xmx2g");
        } else {
            String place = Stream.of(cause.getStackTrace())
                    .findFirst()
                    .map(Object::toString)
                    .orElse("an unknown place");
            terminal.say("internal error, please report it with the command and its input: " + cause + " in " + place);
        }
        return 1;
    }

    /** The program's name and version. */
    static String version() {
        return "plumbline " + Main.class.getPackage().getImplementationVersion();
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {version()};
        }
    }
}
