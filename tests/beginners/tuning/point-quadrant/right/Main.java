import java.util.Scanner;

public class Main {
    static String where(int x, int y) {
        if (x == 0 || y == 0) {
            return "on an axis";
        } else if (x > 0 && y > 0) {
            return "in quadrant I";
        } else if (x < 0 && y > 0) {
            return "in quadrant II";
        } else if (x < 0 && y < 0) {
            return "in quadrant III";
        } else {
            return "in quadrant IV";
        }
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("Enter x and y: ");
        int x = in.nextInt();
        int y = in.nextInt();
        System.out.println("The point is " + where(x, y));
    }
}
