"""Writes binary flight recordings with made-up figures. Names are plain strings, so no pools are needed."""
START = 1772442000
# Each field is a long, unless its class follows a colon.
CLASSES = {
    "long": "", "java.lang.String": "", "Space": "committedSize",
    "jdk.NativeMemoryUsage": "startTime type:java.lang.String reserved committed",
    "jdk.NativeMemoryUsageTotal": "startTime reserved committed",
    "jdk.ResidentSetSize": "startTime size",
    "jdk.JavaThreadStatistics": "startTime activeCount",
    "jdk.DirectBufferStatistics": "startTime count memoryUsed",
    "jdk.GarbageCollection": "startTime gcId name:java.lang.String cause:java.lang.String",
    "jdk.GCHeapSummary": "startTime gcId when:java.lang.String heapSpace:Space heapUsed",
    "jdk.GCHeapConfiguration": "startTime maxSize",
    "jdk.GCConfiguration": "startTime youngCollector:java.lang.String oldCollector:java.lang.String",
}
IDS = {name: number for number, name in enumerate(CLASSES, 2)}


def encode(*values):
    out = bytearray()
    for value in values:
        if isinstance(value, str):
            out += encode(3, len(value)) + value.encode()
            continue
        while value > 0x7f:
            out.append(value & 0x7f | 0x80)
            value >>= 7
        out.append(value)
    return bytes(out)


def record(body):
    size = len(body) + 2
    return bytes([size & 0x7f | 0x80, size >> 7]) + body


def event(name, second, *fields):
    """The second counts from the start of its chunk."""
    return record(encode(IDS[f"jdk.{name}"], second, *fields))


def collection(second, name, left, committed, cause="Allocation Failure"):
    return event("GarbageCollection", second, second, name, cause) + event("GCHeapSummary", second, second, "After GC", committed, left)


def metadata():
    strings = {}

    def element(tag, attributes, children=()):
        tag, *pairs = (strings.setdefault(str(each), len(strings)) for each in (tag, *sum(attributes.items(), ())))
        return encode(tag, len(attributes), *pairs, len(children)) + b"".join(children)

    def field(name, _, kind):
        return element("field", {"name": name, "class": IDS[kind or "long"]})

    classes = [element("class", {"name": name, "id": IDS[name]}, [field(*each.partition(":")) for each in fields.split()])
               for name, fields in CLASSES.items()]
    root = element("root", {}, [element("metadata", {}, classes)])
    return record(encode(0, 0, 0, 0, len(strings), *strings) + root)


def chunk(events, seconds, start=0):
    """Its clock ticks once a second."""
    body = metadata() + b"".join(events)
    header = (68 + len(body), 0, 68, (START + start) * 10**9, seconds * 10**9, 0, 1)
    return b"FLR\0\0\2\0\1" + b"".join(each.to_bytes(8, "big") for each in header) + b"\0\0\0\1" + body
