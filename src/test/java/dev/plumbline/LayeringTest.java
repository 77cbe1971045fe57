package dev.plumbline;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.syntax.ArchRuleDefinition;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import dev.plumbline.pipeline.clock.Pacer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class LayeringTest {
    /** Each imports only from those before it. */
    private static final List<String> ORDER = List.of(
            "support",
            "geometry",
            "imu",
            "framing",
            "estimation",
            "simulation",
            "device",
            "input",
            "output",
            "calibration",
            "pipeline",
            "recording",
            "analysis",
            "io",
            "daemon",
            "cli");

    private static final String ROOT = "dev.plumbline.";
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(location -> !location.contains("test-classes"))
            .importPackages("dev.plumbline");

    private static String part(JavaClass type) {
        return type.getPackageName().substring(ROOT.length()).replaceFirst("\\..*", "");
    }

    private static int place(JavaClass type) {
        assertThat(ORDER).contains(part(type));
        return ORDER.indexOf(part(type));
    }

    @Test
    void theTopLevelKeepsItsOrder() {
        assertThat(CLASSES.stream().flatMap(type -> type.getDirectDependenciesFromSelf().stream()))
                .filteredOn(use -> use.getTargetClass().getPackageName().startsWith(ROOT))
                .isNotEmpty()
                .filteredOn(use -> place(use.getTargetClass()) > place(use.getOriginClass()))
                .isEmpty();
    }

    /** A package and its own sub-packages may use each other. */
    @Test
    void noTwoSubPackagesImportEachOther() {
        SlicesRuleDefinition.slices()
                .matching("dev.plumbline.(*).(*)..")
                .should()
                .beFreeOfCycles()
                .check(CLASSES);
    }

    @Test
    void noTwoClassesShareAName() {
        assertThat(CLASSES.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .doesNotHaveDuplicates();
    }

    @Test
    void estimationAndTheFormatsHaveNoClockThreadOrIo() {
        ArchRuleDefinition.noClasses()
                .that()
                .resideInAnyPackage(
                        "..geometry..",
                        "..imu..",
                        "..estimation..",
                        "..input.text..",
                        "..input.framed..",
                        "..output.display..",
                        "..pipeline.clock..")
                .and()
                .doNotBelongToAnyOf(Pacer.class)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.nio.file..", "java.nio.channels..", "java.net..")
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(Thread.class)
                .orShould()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .check(CLASSES);
    }

    /** The warm-up loads classes beside the main thread, and two threads that enter such a circle would deadlock. */
    @Test
    void noStaticInitialiserLeadsBackToItsOwnClass() {
        Map<JavaClass, Set<JavaClass>> needs = new HashMap<>();
        CLASSES.forEach(type -> type.getStaticInitializer().ifPresent(start -> {
            Set<JavaCodeUnit> run = closure(
                    start,
                    code -> code.getCallsFromSelf().stream()
                            .flatMap(call ->
                                    call.getTarget().resolveMember().stream().map(JavaCodeUnit.class::cast))
                            .filter(callee -> callee.getFullName().startsWith(ROOT)));
            needs.put(
                    type,
                    run.stream()
                            .flatMap(code -> code.getAccessesFromSelf().stream())
                            .map(JavaAccess::getTargetOwner)
                            .filter(other -> !other.equals(type))
                            .collect(Collectors.toSet()));
        }));
        assertThat(needs.keySet())
                .isNotEmpty()
                .filteredOn(type -> closure(type, each -> needs.getOrDefault(each, Set.of()).stream()).stream()
                        .anyMatch(other -> needs.getOrDefault(other, Set.of()).contains(type)))
                .isEmpty();
    }

    private static <T> Set<T> closure(T start, Function<T, Stream<T>> next) {
        Set<T> reached = new HashSet<>(Set.of(start));
        Deque<T> open = new ArrayDeque<>(reached);
        while (!open.isEmpty()) {
            next.apply(open.pop()).filter(reached::add).forEach(open::push);
        }
        return reached;
    }

    @Test
    void everyPackageIsNullMarked() {
        assertThat(CLASSES).allMatch(type -> type.getPackage().isAnnotatedWith(NullMarked.class));
    }
}
