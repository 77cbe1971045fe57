package dev.plumbline.packaging;

import dev.plumbline.testing.Display;
import dev.plumbline.testing.Json;
import dev.plumbline.testing.Product;
import dev.plumbline.testing.Table;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** All that a program may depend on in the packaged jar, one fact to a line, found by asking the jar itself. */
final class Surface {
    private static final String PUBLIC_CLASS = "dev/plumbline/(geometry|imu|estimation|io)/[\\w$]+\\.class";

    private final SortedSet<String> lines = new TreeSet<>();

    private Surface() {}

    /** A server cannot list its routes, so it is asked for each of these. */
    static SortedSet<String> of(Set<String> possibleRoutes, Path scratch) throws Exception {
        Surface surface = new Surface();
        surface.addClasses();
        surface.addCommands();
        surface.addFiles(scratch);
        surface.addServer(possibleRoutes);
        return surface.lines;
    }

    private void addClasses() throws Exception {
        try (ZipFile jar = new ZipFile(Product.JAR.toFile());
                URLClassLoader loader = new URLClassLoader(
                        new URL[] {Product.JAR.toUri().toURL()}, ClassLoader.getPlatformClassLoader())) {
            for (String name : jar.stream()
                    .map(ZipEntry::getName)
                    .filter(entry -> entry.matches(PUBLIC_CLASS))
                    .toList()) {
                Class<?> type = loader.loadClass(name.replace(".class", "").replace('/', '.'));
                if (Modifier.isPublic(type.getModifiers())) {
                    addClass(type);
                }
            }
        }
    }

    private void addClass(Class<?> type) throws IllegalAccessException {
        add("java", type.toGenericString());
        Stream.of(type.getGenericInterfaces())
                .forEach(above -> add("java", type.getName() + " is " + above.getTypeName()));
        Stream.<Executable>concat(Stream.of(type.getConstructors()), Stream.of(type.getDeclaredMethods()))
                .filter(member -> Modifier.isPublic(member.getModifiers()) && !member.isSynthetic())
                .forEach(member -> add(
                        "java", member.toGenericString().replaceAll("\\b(abstract|default|final|synchronized) ", "")));
        for (Field field : type.getFields()) {
            // A number is compiled into its user, and an enum's ordinal may have been stored.
            Object value = field.getType().isPrimitive() && Modifier.isStatic(field.getModifiers())
                    ? field.get(null)
                    : field.isEnumConstant() ? ((Enum<?>) field.get(null)).ordinal() : "";
            add("java", field.toGenericString() + " " + value);
        }
    }

    private void addCommands() throws Exception {
        String commands = Product.run("--help").out().replaceFirst("(?s).*Commands:", "");
        for (String command : matches("(?m)^  (\\w+) ", commands)) {
            add("command", command);
            String help = Product.run(command, "--help").out();
            matches("(?m)^ {2,6}(?:-\\w, )?(--[\\w-]+=?)", help).forEach(flag -> add("flag", command + " " + flag));
            matches("(?m)^  (-\\w),", help).forEach(flag -> add("flag", command + " " + flag));
        }
        String formats = Product.run("run", "x", "--check", "--udp", "none://h").err();
        matches("(\\w+)[,;]", formats.replaceFirst(".*one of", "")).forEach(format -> add("display", format));
    }

    private void addFiles(Path scratch) throws Exception {
        Path attitude = scratch.resolve("attitude.csv");
        Path export = scratch.resolve("export.csv");
        Product.run("replay", "test-data/hand.csv", "--dcm", "-o", attitude, "--export", export);
        for (Path file : List.of(attitude, export)) {
            List<String> names = Table.read(file).names();
            names.forEach(name -> add("column", file.getFileName() + " " + name + " " + names.indexOf(name)));
        }
        addFields(
                "inspect",
                Product.run("inspect", "--json", "test-data/hand.csv").out());
        addFields(
                "compare",
                Product.run("compare", "--json", attitude, "test-data/hand.truth.csv.gz")
                        .out());
    }

    private void addServer(Set<String> routes) throws Exception {
        try (Display json = new Display();
                Product demo = Product.start("demo", "--udp", json.url("json"), "--http", 0)) {
            json.awaitLast("\"status\":\"ok\"");
            addFields("datagram", json.last());
            addFields("/api/status", demo.get("/api/status").body());
            for (String metric :
                    matches("(?m)^(plumbline_\\S+) ", demo.get("/metrics").body())) {
                add("metric", metric.replaceAll("target=\"[^\"]*\"", "target"));
            }
            // A request with the wrong method changes nothing, and is told the right ones.
            for (String route : routes) {
                demo.delete(route)
                        .headers()
                        .firstValue("Allow")
                        .ifPresent(methods -> add("route", route + " " + methods));
            }
        }
    }

    /** What is in a list or under "health" depends on the moment. */
    private void addFields(String where, String json) {
        Json.parse(json).values().keySet().stream()
                .map(key ->
                        key.replaceFirst("^(health|reasons|findings)\\b.*", "").replaceAll("\\[\\d+]", "[]"))
                .filter(key -> !key.isEmpty())
                .forEach(key -> add("field", where + " " + key));
    }

    private void add(String kind, String fact) {
        lines.add(kind + " "
                + fact.replaceAll("\\bpublic |dev\\.plumbline\\.|java\\.lang\\.", "")
                        .strip());
    }

    static List<String> matches(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(found -> found.group(1))
                .toList();
    }
}
