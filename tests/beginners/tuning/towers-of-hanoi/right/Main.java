import java.util.Scanner;

public class Main {
    static int moves = 0;

    static void hanoi(int n, char from, char to, char spare) {
        if (n == 0) {
            return;
        }
        hanoi(n - 1, from, spare, to);
        System.out.println("Disk " + n + ": " + from + " to " + to);
        moves++;
        hanoi(n - 1, spare, to, from);
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("Number of disks: ");
        int disks = sc.nextInt();
        hanoi(disks, 'A', 'C', 'B');
        System.out.println("Total moves: " + moves);
    }
}
