package dev.plumbline;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.syntax.ArchRuleDefinition;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class LayeringTest {
    private static final List<Set<String>> FLOORS = List.of(
            Set.of("support"),
            Set.of("geometry"),
            Set.of("imu"),
            Set.of("estimation", "simulation"),
            Set.of("calibration", "protocol"),
            Set.of("settings", "binlog"),
            Set.of("serial", "i2c", "log", "udp"),
            Set.of("pipeline"),
            Set.of("source"),
            Set.of("daemon", "analysis", "io"),
            Set.of("cli"));
    private static final String ROOT = "dev.plumbline.";
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(location -> !location.contains("test-classes"))
            .importPackages("dev.plumbline");

    private static String part(JavaClass type) {
        return type.getPackageName().substring(ROOT.length()).replaceFirst("\\..*", "");
    }

    private static int floor(JavaClass type) {
        return IntStream.range(0, FLOORS.size())
                .filter(i -> FLOORS.get(i).contains(part(type)))
                .findFirst()
                .orElseThrow(() -> new AssertionError(type.getName() + " is on no floor"));
    }

    @Test
    void packagesImportOnlyFromEarlierFloors() {
        assertThat(CLASSES.stream().flatMap(type -> type.getDirectDependenciesFromSelf().stream()))
                .filteredOn(use -> use.getTargetClass().getPackageName().startsWith(ROOT))
                .isNotEmpty()
                .filteredOn(use -> !part(use.getOriginClass()).equals(part(use.getTargetClass()))
                        && floor(use.getTargetClass()) >= floor(use.getOriginClass()))
                .isEmpty();
    }

    @Test
    void noPackagesImportEachOtherSubPackagesIncluded() {
        SlicesRuleDefinition.slices()
                .matching("dev.plumbline.(**)")
                .should()
                .beFreeOfCycles()
                .check(CLASSES);
    }

    @Test
    void estimationAndProtocolsHaveNoClockThreadOrIo() {
        ArchRuleDefinition.noClasses()
                .that()
                .resideInAnyPackage("..geometry..", "..imu..", "..estimation..", "..protocol..")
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

    @Test
    void everyPackageIsNullMarked() {
        assertThat(CLASSES).allMatch(type -> type.getPackage().isAnnotatedWith(NullMarked.class));
    }
}
