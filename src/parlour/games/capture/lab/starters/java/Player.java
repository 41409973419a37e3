import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * One player. The lab starts this once for each member of your team.
 *
 * <p>The first player observes and tells his mates who has the flag. If an opponent has it, they all push
 * him, which is three pushes too many. Otherwise they catch.
 */
public class Player {
    private final List<String> mates;
    private final List<String> opponents;
    private final int lastTick;
    private final boolean observes;
    private String holder = "";

    Player(Json start) {
        String me = start.get("me").text();
        mates = start.get("mates").texts();
        opponents = start.get("opponents").texts();
        lastTick = start.get("ticks").integer() - 1;
        observes = mates.stream().allMatch(mate -> me.compareTo(mate) < 0);
    }

    Map<String, Object> tick(Json line) {
        int tick = line.get("tick").integer();
        if (tick == 0) holder = "";
        for (Json message : line.get("inbox").list()) holder = message.get("body").get("holder").text();

        if (observes && !line.get("seen").list().isEmpty()) return report(line);
        if (line.get("acted").isTrue()) return Map.of();
        if (!line.get("state").text().equals("READY")) return Map.of("action", "GETREADY");
        if (observes) return Map.of("action", "OBSERVE");
        if (opponents.contains(holder)) return Map.of("action", "PUSH", "target", holder);
        return tick == lastTick ? Map.of("action", "CATCH") : Map.of();
    }

    private Map<String, Object> report(Json line) {
        String found = "";
        for (Json seen : line.get("seen").list()) {
            if (seen.get("hasFlag").isTrue()) found = seen.get("player").text();
        }
        // Standard output is for answers alone. What goes to standard error is in the replay.
        System.err.println("round " + line.get("round").integer() + ": " + found + " has the flag");
        List<Object> messages = new ArrayList<>();
        for (String mate : mates) messages.add(Map.of("to", mate, "body", Map.of("holder", found)));
        return Map.of("send", messages);
    }

    public static void main(String[] arguments) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        Player player = null;
        for (String text = input.readLine(); text != null; text = input.readLine()) {
            Json line = Json.parse(text);
            for (String error : line.get("errors").texts()) System.err.println(error);
            String type = line.get("type").text();
            if (type.equals("start")) player = new Player(line);
            System.out.println(Json.write(type.equals("tick") ? player.tick(line) : Map.of()));
        }
    }
}
