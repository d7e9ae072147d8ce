import java.util.Scanner;

public class Main {
    static int find(int[] a, int key, int low, int high) {
        if (low >= high) {
            return -1;
        }
        int mid = (low + high) / 2;
        if (a[mid] == key) {
            return mid;
        } else if (key < a[mid]) {
            find(a, key, low, mid - 1);
        } else {
            find(a, key, mid + 1, high);
        }
    }

    public static void main(String[] args) {
        int[] chapterStarts = {3, 9, 17, 24, 31, 46, 58, 72};
        Scanner sc = new Scanner(System.in);
        System.out.print("Page number: ");
        int page = sc.nextInt();
        int index = find(chapterStarts, page, 0, chapterStarts.length - 1);
        if (index >= 0) {
            System.out.println("Chapter " + (index + 1) + " starts on that page");
        } else {
            System.out.println("No chapter starts on that page");
        }
    }
}
