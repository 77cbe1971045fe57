"""Each figure of docs/performance.md, beside its baseline from the same run. benchmarks/run starts this."""
import json
import os
import pty
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from rig import PLUMBLINE, ROOT, Daemon, Display, Reader, paced, samples, simulate

FORMATS = ("json", "gdl90", "mavlink", "flightgear", "xatt", "nmea", "opentrack", "signalk", "xcsoar")
BUILT = ROOT / "target/benchmarks"
RECORDING = ROOT / "../shared/recordings/broad_10_undisturbed_slow_translation_A.imu.csv.gz"
FIRST_RELEASE = "9baf826"
FIX = (
    b"$GNRMC,123519.00,A,4730.0000,N,12215.0000,W,0.0,,150326,,,A*77\r\n"
    b"$GNGGA,123519.00,4730.0000,N,12215.0000,W,1,10,0.9,100.0,M,-17.0,M,,*4A\r\n"
)
missed = []


def say(met, words):
    print("met:   " if met else "MISSED:", words, flush=True)
    if not met:
        missed.append(words)


def java(*words):
    classpath = f"{BUILT}/classes:{BUILT}/test-classes:{(BUILT / 'classpath').read_text()}"
    return subprocess.run(["java", "-cp", classpath, *words], check=True, stdout=subprocess.PIPE, text=True).stdout


def jmh(benchmark, rounds):
    """The median nanoseconds and bytes, by method and parameter. Rounds alternate the rivals, to share out noise."""
    nanos, allocated, results = defaultdict(list), defaultdict(list), BUILT / "jmh.json"
    flags = "-bm avgt -tu ns -f 1 -foe true -wi 3 -w 1 -i 8 -r 250ms -prof gc -rf json -rff".split()
    for _ in range(rounds):
        java("org.openjdk.jmh.Main", benchmark, *flags, str(results))
        for run in json.loads(results.read_text()):
            key = run["benchmark"].rsplit(".", 1)[1], *run["params"].values()
            nanos[key] += run["primaryMetric"]["rawData"][0]
            allocated[key] += run["secondaryMetrics"]["gc.alloc.rate.norm"]["rawData"][0]
    return {key: (np.median(nanos[key]), np.median(allocated[key])) for key in nanos}


def estimator():
    def judge(what, ours, allocated, baseline):
        words = f"{what}: {ours:.0f} ns and {allocated:.1f} bytes a sample; Madgwick {baseline:.0f} ns; ratio {ours / baseline:.1f}"
        say(ours <= 6 * baseline and allocated < 0.1, words)

    results = jmh("EstimatorBenchmark", 2)
    for axes in "69":
        judge(f"coning, {axes} axes", *results["adaptive", axes], results["madgwick", axes][0])
    motions = [("a flight with GNSS", "flight", "6")]
    if RECORDING.exists():
        motions += [("a recording", str(RECORDING), axes) for axes in "69"]
    else:
        print(f"        left out, as {RECORDING.name} is missing: a recording")
    for what, motion, axes in motions:
        judge(f"{what}, {axes} axes", *map(float, java("-XX:+UseSerialGC", "dev.plumbline.bench.RealMotion", motion, axes).split()))


def worst():
    def micros(*scenario):
        return int(java("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Xmx48m", "dev.plumbline.bench.WorstUpdate", *scenario))

    warm, cold = micros(), max(micros(scenario) for scenario in ("FLIGHT", "BOAT", "HAND"))
    say(max(warm, cold) <= 2000, f"the worst single update, under the daemon's flags: {warm} us, and {cold} us in a new JVM")


def propagation():
    results = jmh("PropagationBenchmark", 1)
    for line in java("dev.plumbline.bench.Propagation").splitlines():
        print(f"        {line}; {results['step', line.split()[0]][0]:.0f} ns a step", flush=True)


def timed_replay(log, out):
    """Seconds, and the peak of resident memory in MiB."""
    start = time.perf_counter()
    process = subprocess.Popen([PLUMBLINE, "replay", log, "-o", out], stderr=subprocess.DEVNULL)
    peak = 0
    while process.poll() is None:
        # A child's rusage would include this process's own memory, from before it became Java.
        status = Path(f"/proc/{process.pid}/status").read_text()
        peak = int(status.split("VmHWM:")[1].split()[0]) / 1024 if "VmHWM:" in status else peak
        time.sleep(0.02)
    assert process.returncode == 0
    return time.perf_counter() - start, peak


def replay():
    with tempfile.TemporaryDirectory() as folder:
        log, out = Path(folder, "log.csv"), Path(folder, "out.csv")
        simulate("hand", "--rate", 100, "--duration", 80_000, "-o", log)
        _, longer_peak = timed_replay(log, os.devnull)
        log.unlink()
        simulate("hand", "--rate", 100, "--duration", 20_000, "-o", log)
        ours, peak = timed_replay(log, out)
        with out.open() as text:
            # The instruments' columns, which come after these, are empty for this log.
            width = text.readline().split(",").index("vibration") + 1
        out.unlink()
        start = time.perf_counter()
        table = np.loadtxt(log, delimiter=",", skiprows=1)
        np.savetxt(out, table[:, np.arange(width) % table.shape[1]], delimiter=",", fmt="%.6f")
        baseline = time.perf_counter() - start
    say(ours <= baseline / 4, f"replay of {len(table)} rows: {ours:.1f} s; numpy {baseline:.1f} s; ratio {ours / baseline:.2f}")
    say(longer_peak < 1.25 * peak, f"replay's peak memory: {peak:.0f} MiB, and {longer_peak:.0f} MiB for four times the rows")


def start():
    with tempfile.TemporaryDirectory() as folder:
        source = subprocess.run(["git", "archive", FIRST_RELEASE], cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
        subprocess.run(["tar", "-x", "-C", folder], input=source, check=True)
        log = Path(folder, "log.csv")
        simulate("hand", "--duration", 10, "-o", log)
        seconds = {PLUMBLINE: [], f"{folder}/plumbline": []}
        for _ in range(12):
            for launcher, times in seconds.items():
                began = time.perf_counter()
                subprocess.run([launcher, "replay", log], check=True, capture_output=True)
                times.append(time.perf_counter() - began)
    # The first of each builds its jar.
    ours, before = (np.median(times[1:]) for times in seconds.values())
    say(ours <= before / 2, f"replay of 10 s: {ours:.2f} s; release {FIRST_RELEASE} {before:.2f} s; ratio {ours / before:.2f}")


def binary():
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "log")
        for name, steps in ("ULOG", 1_700_000), ("MCAP", 200_000):
            figures = []
            for count in steps // 10, steps:
                java("dev.plumbline.input.binary.LargeLog", name, str(count), str(log))
                figures.append((log.stat().st_size / 1e6, *timed_replay(log, os.devnull)))
            (_, short, small), (_, long, large) = figures
            words = "; ".join(f"{size:.0f} MB in {took:.1f} s and {peak:.0f} MiB" for size, took, peak in figures)
            say(long <= 10 * short and large <= 1.25 * small, f"{name}: {words}")


def latency():
    """The daemon and the relay take each sample in turn, so that both meet the same noise. A lost sample times out."""
    stream = samples("hand", 500, 30)
    ours, theirs = Display(), Display()
    delays = {ours: [], theirs: []}
    with Daemon(f"json://{ours.address}") as daemon:
        with Reader(lambda port: ["socat", "-u", f"open:{port}", f"udp-sendto:{theirs.address}"]) as relay:
            turns = [(sample, *pair) for sample in stream for pair in ((daemon, ours), (relay, theirs))]
            for sample, reader, display in paced(turns, 1000):
                start = time.perf_counter()
                reader.send(sample)
                while b"no_data" in display.next():
                    pass
                delays[display].append(time.perf_counter() - start)
    (median, p99), (bare, bare_p99) = (np.percentile(each[len(each) // 3 :], (50, 99)) * 1e6 for each in delays.values())
    say(
        median <= 1.3 * bare and p99 <= bare_p99 + 1000,
        f"byte to datagram, none lost: median {median:.0f} us, p99 {p99:.0f} us; socat {bare:.0f} and {bare_p99:.0f} us",
    )


def sustained():
    seconds = 30
    stream = samples("hand", 8000, seconds)
    displays = {name: Display() for name in FORMATS}
    times = set()

    def collect():
        times.update(datagram.split(b",", 2)[1] for datagram in displays["json"].waiting() if b"no_data" not in datagram)

    with Daemon(*(f"{name}://{display.address}" for name, display in displays.items())) as daemon, daemon.page():
        start = time.perf_counter()
        for i, burst in enumerate(paced([b"".join(stream[i : i + 8]) for i in range(0, len(stream), 8)], 1000)):
            daemon.send(burst)
            collect()
            if i == 500 * seconds:
                before = daemon.cpu_seconds()
        # A full pty makes its writer wait, so a daemon that fell behind would show here.
        took = time.perf_counter() - start
        share = (daemon.cpu_seconds() - before) / (seconds / 2)
        for _ in paced(range(500), 1000):
            collect()
    silent = [name for name in FORMATS[1:] if not list(displays[name].waiting())]
    say(
        len(times) == len(stream) and took < seconds + 0.1 and not silent and share <= 0.15,
        f"8 kHz, every format and the page: {len(times)} datagrams for {len(stream)} samples in {took:.2f} s; {share:.0%} of a core",
    )


def footprint():
    stream, display = samples("hand", 200, 60), Display()
    receiver, receiver_port = pty.openpty()
    with Daemon(f"gdl90://{display.address}", gnss=os.ttyname(receiver_port)) as daemon, daemon.page():
        for i, sample in enumerate(paced(stream, 200)):
            daemon.send(sample)
            if i % 40 == 0:
                os.write(receiver, FIX)
            if i == len(stream) // 2:
                before = daemon.cpu_seconds()
        share, peak = (daemon.cpu_seconds() - before) / 30, daemon.peak_mebibytes()
    say(peak <= 70 and share <= 0.03, f"200 Hz, a display, a receiver and the page: {peak:.0f} MiB resident at most, {share:.1%} of a core")


def garbage():
    stream, display, counts = samples("hand", 2000, 35), Display(), []
    # The board goes on while the JVM is asked, since a pause would be a fault with a notice of its own.
    with Daemon(*(f"{name}://{display.address}" for name in FORMATS)) as daemon, ThreadPoolExecutor() as asker:
        for i, sample in enumerate(paced(stream, 2000)):
            daemon.send(sample)
            if i in (30_000, 60_000):
                counts.append(asker.submit(daemon.allocated_kibibytes))
        totals = [count.result() for count in counts]
    # The smallest object is 16 bytes, so one for each sample would make 470 KiB.
    say(totals[1] - totals[0] < 30, f"from bytes to datagrams in every format: {totals[1] - totals[0]:.0f} KiB allocated in 30000 samples")


def launch():
    stream, display = samples("rest", 200, 10), Display()
    start = time.perf_counter()
    with Daemon(f"json://{display.address}") as daemon:
        for sample in paced(stream, 200):
            daemon.send(sample)
            if any(b'"status":"ok"' in datagram for datagram in display.waiting()):
                break
        took = time.perf_counter() - start
    say(took <= 3, f"launch to the first ok: {took:.1f} s")


FIGURES = {each.__name__: each for each in (estimator, worst, propagation, replay, start, binary, latency, sustained, footprint, garbage, launch)}
if set(sys.argv[1:]) - set(FIGURES):
    sys.exit("the figures are " + ", ".join(FIGURES))
for name in sys.argv[1:] or FIGURES:
    FIGURES[name]()
sys.exit(1 if missed else 0)
