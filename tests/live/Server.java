import java.io.*;
import java.nio.ByteBuffer;
import java.util.*;
import java.util.zip.*;

/** Leaks in the way that each line of standard input names, and then answers "done". */
public class Server {
    /** The histogram lists this exception, which is also how a JVM refuses a command. */
    static final List<Object> kept = new ArrayList<>(Arrays.asList(new IllegalArgumentException()));

    static class Download {
        final InputStream stream;

        Download(byte[] packed) throws IOException {
            stream = new GZIPInputStream(new ByteArrayInputStream(packed));
            stream.read(new byte[40000]);
        }
    }

    static class Frame {
        final ByteBuffer pixels = ByteBuffer.allocateDirect(64 * 1024);
    }

    static byte[] packed() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(new byte[100000]);
        }
        return bytes.toByteArray();
    }

    public static void main(String[] arguments) throws IOException {
        byte[] packed = packed();
        for (int i = Integer.getInteger("idle", 0); i > 0; i--) {
            kept.add(new Timer(true));
        }
        BufferedReader lines = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = lines.readLine()) != null; System.out.println("done")) {
            if (line.equals("safepoint")) {
                System.gc();
            }
            for (int i = 0; line.equals("zlib") && i < 1200; i++) {
                kept.add(new Download(packed));
            }
            for (int i = 0; line.equals("direct_memory") && i < 500; i++) {
                kept.add(new Frame());
            }
            for (int i = 0; line.equals("threads") && i < 120; i++) {
                kept.add(new Timer("poller-" + UUID.randomUUID(), true));
            }
        }
    }
}
