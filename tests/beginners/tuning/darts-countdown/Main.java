import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int left = 101;
        int darts = 0;
        int busts = 0;
        while (left > 0) {
            System.out.print(left + " to go. Score: ");
            int score = sc.nextInt();
            darts++;
            if (score <= left)
                left -= score;
            else
                System.out.println("Bust!");
                busts++;
        }
        System.out.println("Finished with " + darts + " darts");
        System.out.println("Busts: " + busts);
    }
}
