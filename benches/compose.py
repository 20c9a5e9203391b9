"""How time and memory grow with a Compose file, under every rule that reads it."""

import os
import subprocess

from harness import Home, binary, conclude, home

SERVICES = [4_500, 18_000, 72_000]
CONVENTIONS = {
    "service_prefix": "quay",
    "containers_network": "ingress",
    "default_time_zone": "UTC",
    "domains": {"main": "quay.test"},
}
COMMANDS = [["check"], ["check", "--only", "compose/services-defined,compose/health-checks,env/complete"]]
MIB = 1 << 20


def service(number: int) -> str:
    return f"""  quay-{number}:
    <<: *base
    image: registry.quay.test/app:${{TAG:-1.{number}}}
    depends_on: [quay-{number // 2}]
    environment:
      - TZ=UTC
      - SHARD=${{SHARD_{number}:-{number}}}
    labels:
      traefik.http.routers.quay-{number}.rule: Host(`s{number}.quay.test`)
    ports: ["127.{number // 62_500}.{number // 250 % 250}.{number % 250}:8080:80"]
    volumes: ["data:/data/{number}"]
"""


def project(count: int) -> str:
    head = "x-base: &base {networks: [ingress], healthcheck: {test: [CMD, ping]}}\nservices:\n"
    first = "  quay-0: {<<: *base, image: 'app:1'}\n"
    tail = "networks: {ingress: {external: true}}\nvolumes: {data: {}}\n"
    return head + first + "".join(service(number) for number in range(1, count)) + tail


def cost(place: Home, command: list[str]) -> tuple[float, float]:
    """Seconds of processor time, and the peak of memory in MiB."""
    process = subprocess.Popen(command, cwd=place.path / "project", env=place.env, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode == 0, command
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    overseer, met = binary(), True
    print("| Command | Services | File, MiB | CPU, s | Peak, MiB | Allowed, MiB |\n|---|---|---|---|---|---|")
    with home() as place:
        place.configure({"conventions": CONVENTIONS})
        place.write("project/.env.example", "TAG=\n")
        for command in COMMANDS:
            each: list[float] = []
            for count in SERVICES:
                text = project(count)
                place.write("project/compose.yml", text)
                seconds, peak = cost(place, [overseer, *command])
                size = len(text) / MIB
                allowed = 100 + 15 * size
                print(f"| {' '.join(command)} | {count} | {size:.1f} | {seconds:.2f} | {peak:.0f} | {allowed:.0f} |")
                each.append(seconds / count)
                met &= peak < allowed
            met &= each[-1] < 2 * each[0]
    conclude("linear time, and memory under 100 MiB plus 15 times the file", met)


if __name__ == "__main__":
    main()
