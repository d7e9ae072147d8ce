import java.util.ArrayList;
import java.util.Scanner;

class Song {
    String title;
    int minutes;
    int seconds;

    Song(String title, int minutes, int seconds) {
        this.title = title;
        this.minutes = minutes;
        this.seconds = seconds;
    }

    int length() {
        return minutes * 60 + seconds;
    }
}

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        ArrayList<Song> playlist = new ArrayList<Song>();
        System.out.print("Number of songs: ");
        int n = in.nextInt();
        for (int i = 0; i < n; i++) {
            System.out.print("Title, minutes, seconds: ");
            playlist.add(new Song(in.next(), in.nextInt(), in.nextInt()));
        }
        int total = 0;
        for (Song s : playlist) {
            total += s.length();
        }
        System.out.println("The playlist lasts " + total / 60 + " min " + total % 60 + " sec");
    }
}
