package dev.plumbline.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Run by the build: writes the man page and the bash completion from the commands themselves. */
public final class Manual {
    private static final String CLOSING = """
            .SH ENVIRONMENT
            .TP
            .B JAVA_HOME
            The Java to use, 17 or later. Default: the one on the PATH.
            .TP
            .B JAVA_OPTS
            More flags for Java, such as \\-Xmx2g.
            .SH FILES
            .TP
            .I /etc/plumbline/plumbline.toml
            The configuration of plumbline.service.
            .TP
            .I /var/lib/plumbline
            What the service has learned about each board.
            .TP
            .I /usr/share/doc/plumbline
            The full manual.
            """;

    private final StringBuilder page = new StringBuilder();

    private Manual() {}

    /** Takes the folder to write to, and the version. */
    public static void main(String[] args) throws IOException {
        Path folder = Files.createDirectories(Path.of(args[0]));
        CommandLine root = Main.commandLine("");
        Files.writeString(folder.resolve("plumbline.bash"), AutoComplete.bash(root.getCommandName(), root));
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve("plumbline.1.gz")))) {
            out.write(new Manual().of(root.getCommandSpec(), args[1]).getBytes(StandardCharsets.UTF_8));
        }
    }

    private String of(CommandSpec root, String version) {
        page.append(".TH PLUMBLINE 1 \"\" \"plumbline ").append(version).append("\"\n.nh\n.ad l\n");
        page.append(".SH NAME\nplumbline \\- attitude reference from an IMU board\n.SH DESCRIPTION\n");
        describe(root);
        page.append(".SH COMMANDS\n");
        describeSubcommands(root);
        return page.append(CLOSING).toString();
    }

    private void describeSubcommands(CommandSpec parent) {
        for (Help help : new Help(parent).subcommands().values()) {
            CommandSpec command = help.commandSpec();
            page.append(".SS ").append(escape(command.qualifiedName())).append('\n');
            describe(command);
            describeSubcommands(command);
        }
    }

    private void describe(CommandSpec command) {
        Help help = new Help(command, Help.defaultColorScheme(Help.Ansi.OFF));
        page.append("\\fB").append(escape(help.synopsis(0))).append("\\fR\n.PP\n");
        page.append(escape(help.description())).append('\n');
        command.positionalParameters().forEach(parameter -> item(parameter, "", parameter.paramLabel()));
        for (OptionSpec option : command.options()) {
            item(option, String.join(", ", option.names()), option.arity().max() == 0 ? "" : option.paramLabel());
        }
    }

    private void item(ArgSpec argument, String names, String value) {
        if (!argument.hidden() && !argument.inherited()) {
            page.append(".TP\n\\fB").append(escape(names)).append(names.isEmpty() ? "\\fI" : " \\fI");
            page.append(escape(value)).append("\\fR\n");
            page.append(escape(String.join(" ", argument.description()))).append('\n');
        }
    }

    /** One line of roff that cannot be taken for a request. */
    private static String escape(String text) {
        return "\\&"
                + text.strip()
                        .replaceAll("\\s+", " ")
                        .replace("\\", "\\e")
                        .replace("-", "\\-")
                        .replace("'", "\\(aq");
    }
}
