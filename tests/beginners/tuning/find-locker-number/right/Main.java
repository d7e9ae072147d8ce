import java.util.Scanner;

public class Main {
    static int search(int[] list, int key) {
        for (int i = 0; i < list.length; i++) {
            if (list[i] == key) {
                return i;
            }
        }
        return -1;
    }

    public static void main(String[] args) {
        int[] lockers = {14, 8, 42, 23, 16, 4, 35};
        Scanner sc = new Scanner(System.in);
        System.out.print("Locker to find: ");
        int wanted = sc.nextInt();
        int pos = search(lockers, wanted);
        if (pos == -1) {
            System.out.println("No such locker");
        } else {
            System.out.println("Found at index " + pos);
        }
    }
}
