/** Every browser test fails on a violation of the policy. These show that one would be seen. */
import { test } from '@playwright/test';
import { editor, expect, openBug, PRESTO } from './support.ts';

test('the page breaks no rule of its own policy, which refuses an inline script', async ({
  page,
  baseURL,
}) => {
  // As on a host that cannot send headers.
  await page.route(baseURL!, async (route) => {
    await route.fulfill({ contentType: 'text/html', body: await (await route.fetch()).text() });
  });
  const reports: string[] = [];
  page.on('console', (message) => {
    if (/Content.Security.Policy/.test(message.text())) reports.push(message.text());
  });
  await openBug(page, PRESTO);
  await editor(page, 'query').waitFor();
  await page.getByRole('tree').last().waitFor();
  expect(reports).toEqual([]);

  await page.evaluate(() => {
    const script = document.createElement('script');
    script.textContent = 'document.title = "Ran"';
    document.body.append(script);
  });
  await expect.poll(() => reports).toEqual([expect.stringContaining('script-src')]);
  await expect(page).not.toHaveTitle('Ran');
});
