import java.util.Scanner;

public class Main
{
    public static void main(String[] args)
    {
        Scanner sc = new Scanner(System.in);
        int[] data = {2, 5, 8, 12, 16, 23, 38, 56, 72, 91};
        System.out.print("Search for: ");
        int key = sc.nextInt();

        int low = 0;
        int high = data.length - 1;
        int index = -1;
        while (low <= high && index == -1)
        {
            int mid = (low + high) / 2;
            if (data[mid] == key)
                index = mid;
            else if (data[mid] < key)
                low = mid + 1;
            else
                high = mid - 1;
        }
        System.out.println("Index: " + index);
    }
}
